package serve

import "fmt"

// JobKernels are the kernels of the jobs that compute is timed on.
const JobKernels = `
kernel void increment(global uint *x) { x[get_global_id(0)] += 1; }
kernel void scale(uint a, global const uint *x, global uint *y) { y[get_global_id(0)] = a * x[get_global_id(0)]; }
kernel void churn(global uint *x, uint rounds) {
	uint value = x[get_global_id(0)];
	for (uint i = 0; i < rounds; i++) value = (value ^ value >> 7) * 2654435761u;
	x[get_global_id(0)] = value;
}`

const (
	// SharedSize is the size of the jobs of goroutines, or threads, that share a device.
	SharedSize = 16 << 10
	// LongRounds makes one work-item of churn take about 0.4 s on a GPU.
	LongRounds = 50_000_000
)

// Sizes returns the sizes of the jobs, in bytes.
func Sizes() []int {
	return []int{4, 1 << 10, 16 << 10, 64 << 10, 256 << 10, 1 << 20, 4 << 20, 16 << 20, 64 << 20, 256 << 20, 1 << 30}
}

// Workers returns the numbers of goroutines, or threads, that share a device.
func Workers() []int { return []int{1, 8, 64} }

// Sized names a loop over that many bytes.
func Sized(loop string, size int) string { return fmt.Sprint(loop, "/", size) }

// AddSized adds a loop for each size.
func AddSized(loops map[string]func(int), name string, loop func(size, n int)) {
	for _, size := range Sizes() {
		loops[Sized(name, size)] = func(n int) { loop(size, n) }
	}
}
