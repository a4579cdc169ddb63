package worker

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync"

	"clq.example/clq.git/info"
	"clq.example/clq.git/info/snapshot"
	"clq.example/clq.git/internal/discover"
	"clq.example/clq.git/internal/limits"
	"clq.example/clq.git/internal/vendors"
	"clq.example/clq.git/internal/version"
)

// maxWorkers is how many drivers are asked at once.
const maxWorkers = 32

// Probe finds this machine's drivers, carries out the plan on each, and returns
// one snapshot of them all. Its errors are those of [Config.Check] and [Run].
func Probe(ctx context.Context, config Config, plan Plan) (*snapshot.Snapshot, error) {
	if err := cmp.Or(config.Check(), ctx.Err()); err != nil {
		return nil, err
	}
	host := discover.Host()
	found := host.Drivers(discover.Options{Unregistered: config.Unregistered})
	if found.Err != nil {
		return nil, found.Err
	}
	if config.Unused != nil && !config.Unregistered {
		unused := make(chan []discover.Candidate, 1)
		go func() { unused <- host.Unregistered(found.Candidates) }() // while the workers run
		defer func() {
			for _, c := range <-unused {
				config.Unused(c.Library)
			}
		}()
	}
	current := limits.Read()
	parts, err := runAll(ctx, config, jobs(config, found.Candidates, plan), current.Workers(maxWorkers))
	if err != nil {
		return nil, err
	}

	snap := &snapshot.Snapshot{
		Tool: "clq " + version.String(), System: runtime.GOOS + "/" + runtime.GOARCH,
		ABI: info.Native(), Searched: found.Searched,
	}
	for _, part := range parts {
		merge(snap, part)
	}
	forgetForeignFiles(snap, host)
	blameLimits(snap, current)
	describe := func(p *snapshot.Platform) (discover.Candidate, []*snapshot.Device) {
		return found.Candidates[slices.Index(snap.Drivers, p.Driver)], p.Devices
	}
	snap.Default = discover.SortPlatforms(host, snap.Platforms, describe)
	return snap, nil
}

// forgetForeignFiles keeps another architecture's library from passing for a broken driver.
func forgetForeignFiles(snap *snapshot.Snapshot, host discover.System) {
	for _, d := range snap.Drivers {
		if d.Status == snapshot.Unloadable && host.Foreign(d.Path) {
			d.Path = ""
		}
	}
}

// blameLimits keeps a machine from passing for empty under a low limit. A driver
// that runs into one often just says that it has no device. Many say so on any
// machine, so they are doubted only if no driver has a device. NVIDIA's is always
// doubted under a limit on memory, since it reserves more than a GPU has.
func blameLimits(snap *snapshot.Snapshot, current limits.Limits) {
	hasDevice := map[*snapshot.Driver]bool{}
	for _, d := range snap.Devices() {
		hasDevice[d.Platform.Driver] = true
	}
	for _, d := range snap.Drivers {
		answered := d.Status == snapshot.Loaded || d.Status == snapshot.NoPlatforms
		doubted := len(hasDevice) == 0 || current.OnMemory() && vendors.OfLibrary(d.Library) == vendors.NVIDIA
		if answered && !hasDevice[d] && doubted {
			d.Limit = current.String()
		}
	}
}

func jobs(config Config, candidates []discover.Candidate, plan Plan) (jobs []Job) {
	if config.InProcess {
		return []Job{{Candidates: candidates, Plan: plan}}
	}
	for one := range slices.Chunk(candidates, 1) {
		jobs = append(jobs, Job{Candidates: one, Plan: plan})
	}
	return jobs
}

// runAll runs jobs in parallel, and ends them all at the first error.
func runAll(ctx context.Context, config Config, jobs []Job, atOnce int) ([]*snapshot.Snapshot, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var (
		parts   = make([]*snapshot.Snapshot, len(jobs))
		slots   = make(chan struct{}, atOnce)
		running sync.WaitGroup
		failed  sync.Once
		failure error
	)
	for i, job := range jobs {
		slots <- struct{}{}
		running.Go(func() {
			defer func() { <-slots }()
			var err error
			parts[i], err = Run(ctx, config, job)
			if err != nil {
				failed.Do(func() { failure = err })
				cancel()
			}
		})
	}
	running.Wait()
	return parts, failure
}

// merge adds the drivers of one job. Discovery finds most duplicates, but only
// the dynamic linker knows for sure which file a bare name stands for.
func merge(snap, part *snapshot.Snapshot) {
	for _, d := range part.Drivers {
		first := slices.IndexFunc(snap.Drivers, func(earlier *snapshot.Driver) bool {
			bothLoaded := d.Status == snapshot.Loaded && earlier.Status == snapshot.Loaded
			return bothLoaded && d.Path != "" && d.Path == earlier.Path
		})
		if first >= 0 {
			d.Status = snapshot.Duplicate
			d.Message = "the same library as " + snap.Drivers[first].Origin
			d.Faults = nil
		}
		snap.Drivers = append(snap.Drivers, d)
	}
	for _, p := range part.Platforms {
		if p.Driver.Status == snapshot.Loaded {
			snap.ABI = part.ABI // an installed clq may have another word size
			snap.Platforms = append(snap.Platforms, p)
		}
	}
}
