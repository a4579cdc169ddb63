package compute_test

import (
	"image"
	"math"
	"testing"

	"clq.example/clq.git/compute"
	"clq.example/clq.git/info"
)

const imageKernels = `
kernel void sample(read_only image2d_t m, sampler_t s, float x, global float4 *out) {
	*out = read_imagef(m, s, (float2)(x, 0.5f));
}
kernel void mirror(read_only image2d_t from, write_only image2d_t to) {
	int x = get_global_id(0), y = get_global_id(1);
	write_imagef(to, (int2)(x, y), read_imagef(from, (int2)(get_global_size(0) - 1 - x, y)));
}
kernel void voxel(read_only image3d_t m, global int *out) { *out = read_imagei(m, (int4)(1, 2, 3, 0)).x; }`

func TestImagesInKernels(t *testing.T) {
	runSuite(t,
		kernelsSeeThePicturesValues,
		samplersFilterAndWrap,
		aLaunchOutlivesItsImage,
		wrongImageArgumentsAreRefused,
	)
}

func imageKernel(s *suite, name string) *compute.Kernel {
	return must(s.build(imageKernels).Kernel(name))
}

func kernelsSeeThePicturesValues(s *suite) {
	program := s.build(imageKernels)
	mirror := must(program.Kernel("mirror"))
	sample := must(program.Kernel("sample"))
	nearest := compute.Sampler{}
	out := must(compute.NewBuffer[float32](s.d, 4))
	for _, whole := range noise(image.Rect(0, 0, 12, 9)) {
		picture := subImage(whole, image.Rect(2, 3, 9, 8))
		from := must(compute.ImageOf(s.d, picture, compute.ReadOnly))
		to := must(from.Blank())
		s.check(mirror.Run(compute.Global(7, 5), from, to))
		if must(to.Image(s.Context())).At(2, 7) != picture.At(8, 7) {
			s.Errorf("a %T was not mirrored", picture)
		}

		s.check(sample.Run(compute.Global(1), from, nearest, float32(0.5), out))
		pixel := contents(s.T, out)
		red := float64(pixel[0])
		switch picture.(type) {
		case *image.NRGBA, *image.NRGBA64:
			red *= float64(pixel[3])
		}
		want, _, _, _ := picture.At(2, 3).RGBA()
		if math.Abs(red*0xffff-float64(want)) > 2 {
			s.Errorf("the kernel read %v from a %T that has %v", pixel, picture, picture.At(2, 3))
		}
	}

	volume := must(compute.NewImage3D[int32](s.d, rInt, 4, 5, 6, compute.ReadOnly))
	found := must(compute.NewBuffer[int32](s.d, 1))
	s.check(volume.Write(s.Context(), sequence[int32](volume.Len())))
	s.check(must(program.Kernel("voxel")).Run(compute.Global(1), volume, found))
	wantSame(s, contents(s.T, found), []int32{1 + 2*4 + 3*4*5})
}

// ramp returns an image of one row, whose reds are 10, 20, 30 and 40.
func ramp(s *suite) *compute.Image[[4]float32] {
	m := must(compute.NewImage[[4]float32](s.d, rgbaFloat, 4, 1))
	s.check(m.Write(s.Context(), [][4]float32{{10}, {20}, {30}, {40}}))
	return m
}

func samplersFilterAndWrap(s *suite) {
	sample := imageKernel(s, "sample")
	m := ramp(s)
	out := must(compute.NewBuffer[float32](s.d, 4))
	for _, c := range []struct {
		sampler compute.Sampler
		x, want float32
	}{
		{compute.Sampler{}, 9, 40},
		{compute.Sampler{Addressing: info.AddressClamp}, 9, 0},
		{compute.Sampler{Filter: info.FilterLinear}, 2, 25},
		{compute.Sampler{Normalized: true, Addressing: info.AddressRepeat}, 1.3, 20},
		{compute.Sampler{Normalized: true, Addressing: info.AddressMirroredRepeat}, 1.3, 30},
	} {
		s.check(sample.Run(compute.Global(1), m, c.sampler, c.x, out))
		got := contents(s.T, out)[0]
		if got != c.want {
			s.Errorf("%+v at %v gave %v, want %v", c.sampler, c.x, got, c.want)
		}
	}
}

func aLaunchOutlivesItsImage(s *suite) {
	sample := imageKernel(s, "sample")
	m := ramp(s)
	out := must(compute.NewBuffer[float32](s.d, 4))
	other := must(compute.NewBuffer[float32](s.d, 4))
	release := s.block(nil)
	s.check(sample.Run(compute.Global(1), m, compute.Sampler{Filter: info.FilterLinear}, float32(2), out), m.Close())
	s.check(sample.Run(compute.Global(1), ramp(s), compute.Sampler{Normalized: true}, float32(2), other))
	release()
	wantSame(s, contents(s.T, out)[:1], []float32{25})
}

func wrongImageArgumentsAreRefused(s *suite) {
	program := s.build(imageKernels)
	mirror := must(program.Kernel("mirror"))
	m := ramp(s)
	one := compute.Global(1)
	out := must(compute.NewBuffer[float32](s.d, 4))
	sample := func(image, sampler any) error {
		return must(program.Kernel("sample")).Run(one, image, sampler, float32(0), out)
	}
	var sampler compute.Sampler
	closed := ramp(s)
	s.check(closed.Close())
	s.wantIs(compute.ErrClosed, sample(closed, sampler))
	for says, err := range map[string]error{
		"needs Normalized": sample(m, compute.Sampler{Addressing: info.AddressRepeat}),
		"no filter":        sample(m, compute.Sampler{Filter: 1}),
		"a sampler":        sample(sampler, sampler),
		"another Device":   sample(must(compute.NewImage[float32](s.openAnother(), rgbaFloat, 2, 2)), sampler),
		"image2d_t":        sample(must(compute.NewImage3D[float32](s.d, rgbaFloat, 2, 2, 2)), sampler),
		"buffer":           sample(out, sampler),
		"read-only":        mirror.Run(one, m, must(m.Blank(compute.ReadOnly))),
		"image":            mirror.Run(one, m, m),
	} {
		wantError(s.T, err, says)
	}
}
