package compute_test

import (
	"context"
	"errors"
	"image"
	"image/color"
	"image/color/palette"
	"image/draw"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"clq.example/clq.git/compute"
	"clq.example/clq.git/icd"
	"clq.example/clq.git/info"
	"clq.example/clq.git/tests/fake"
	"clq.example/clq.git/tests/rig"
)

var (
	rgba8     = info.PixelFormat{Order: info.OrderRGBA, Type: info.ChannelUnormInt8}
	rgbaFloat = info.PixelFormat{Order: info.OrderRGBA, Type: info.ChannelFloat}
	rInt      = info.PixelFormat{Order: info.OrderR, Type: info.ChannelSignedInt32}
)

func TestImages(t *testing.T) {
	runSuite(t,
		picturesComeBackAsTheyWent,
		otherPicturesAreConverted,
		imagesOfEverySizeArriveWhole,
		everyListedFormatHoldsItsBytes,
		imageTransfersKeepTheirDeadlines,
		anImageIsOrderedBetweenStreams,
		wrongImagesAreRefused,
		aKernelSeesThePlanesOfAnArray,
		wrongRegionsAndBuffersAreRefused,
		closedAndDroppedImagesAreFreed,
	)
}

func aKernelSeesThePlanesOfAnArray(s *suite) {
	k := must(s.build(`kernel void k(read_only image2d_array_t in, global int *out) {
		out[get_global_id(0)] = read_imagei(in, (int4)(1, 2, get_global_id(0), 0)).x;
	}`).Kernel("k"))
	array := must(compute.NewImageArray[int32](s.d, rInt, 2, 3, 4))
	out := must(compute.NewBuffer[int32](s.d, 4))
	s.check(array.CopyFromBuffer(must(compute.BufferOf(s.d, sequence[int32](24)))))
	s.check(array.WriteRegion(s.Context(), []int32{-1, -2}, compute.Region{Y: 2, Z: 1, Width: 2, Height: 1}))
	s.check(k.Run(compute.Global(4), array, out))
	wantSame(s, contents(s.T, out), []int32{5, -2, 17, 23})
	wantError(s.T, k.Run(compute.Global(4), must(compute.NewImage3D[int32](s.d, rInt, 2, 3, 4)), out), "IMAGE2D_ARRAY")
	wantError(s.T, second(compute.NewImageArray[int32](s.d, rInt, 2, 3, 0)), "the length is from 1")
}

func wrongRegionsAndBuffersAreRefused(s *suite) {
	m := must(compute.NewImage[float32](s.d, rgbaFloat, 4, 3))
	pixel := make([]float32, 4)
	for _, r := range []compute.Region{
		{X: 4, Width: 1, Height: 1}, {Y: -1, Width: 1, Height: 1}, {Z: 1, Width: 1, Height: 1},
		{Width: -1, Height: -1}, {X: 1, Width: math.MaxInt, Height: 1},
	} {
		wantError(s.T, m.ReadRegion(s.Context(), pixel, r), "does not lie in an image of 4×3")
	}
	wantError(s.T, m.WriteRegion(s.Context(), pixel, compute.Region{Width: 2, Height: 1}), "has 4 values", "has 8")
	s.check(m.WriteRegion(s.Context(), nil, compute.Region{}))

	longer := must(compute.NewBuffer[float32](s.d, m.Len()+1))
	wantError(s.T, m.CopyToBuffer(longer), "the buffer has 49 values")
	wantError(s.T, m.CopyToBuffer(must(longer.Slice(1, 49))), "no multiple of a pixel's 16")
	wantError(s.T, m.CopyFromBuffer(nil), "the buffer is nil")
	wantError(s.T, m.CopyFromBuffer(must(compute.NewBuffer[float32](s.openAnother(), m.Len()))), "another Device")
}

// noise returns an image of each type that a device holds as it is, full of random bytes.
func noise(bounds image.Rectangle) []draw.Image {
	pictures := []draw.Image{
		image.NewRGBA(bounds), image.NewNRGBA(bounds), image.NewGray(bounds),
		image.NewRGBA64(bounds), image.NewNRGBA64(bounds), image.NewGray16(bounds),
	}
	random := rand.NewChaCha8([32]byte{})
	for _, picture := range pictures {
		must(random.Read(reflect.ValueOf(picture).Elem().FieldByName("Pix").Bytes()))
	}
	return pictures
}

func subImage(picture image.Image, bounds image.Rectangle) image.Image {
	return picture.(interface {
		SubImage(image.Rectangle) image.Image
	}).SubImage(bounds)
}

func wantPicture(s *suite, got, want image.Image) {
	s.Helper()
	bounds := want.Bounds()
	if reflect.TypeOf(got) != reflect.TypeOf(want) || got.Bounds() != bounds {
		s.Fatalf("got a %T of %v, want a %T of %v", got, got.Bounds(), want, bounds)
	}
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			if got.At(x, y) != want.At(x, y) {
				s.Fatalf("the %T at %d,%d is %v, want %v", got, x, y, got.At(x, y), want.At(x, y))
			}
		}
	}
}

func picturesComeBackAsTheyWent(s *suite) {
	whole := image.Rect(-3, 5, 500, 290) // more than one piece, even in gray
	for _, picture := range noise(whole) {
		for _, bounds := range []image.Rectangle{whole, image.Rect(1, 6, 500, 290), image.Rect(7, 8, 10, 9)} {
			part := subImage(picture, bounds)
			m := must(compute.ImageOf(s.d, part))
			wantPicture(s, must(m.Image(s.Context())), part)
			blank := must(m.Blank())
			wantSame(s, pixelsOf(s, blank), make([]byte, m.Len()))
			s.check(blank.SetImage(s.Context(), part))
			wantPicture(s, must(blank.Image(s.Context())), part)
			s.check(m.Close(), blank.Close())
		}
	}
}

func otherPicturesAreConverted(s *suite) {
	bounds := image.Rect(2, 3, 9, 8)
	paletted := image.NewPaletted(bounds, palette.Plan9)
	draw.Draw(paletted, bounds, noise(bounds)[2], bounds.Min, draw.Src)
	want := image.NewRGBA(bounds)
	draw.Draw(want, bounds, paletted, bounds.Min, draw.Src)
	m := must(compute.ImageOf(s.d, paletted))
	wantPicture(s, must(m.Image(s.Context())), want)

	deep := noise(bounds)[5]
	wrapped := struct{ image.Image }{deep}
	wantPicture(s, must(must(compute.ImageOf(s.d, wrapped)).Image(s.Context())), deep)

	gray := image.NewGray(image.Rect(0, 0, 7, 5))
	gray.Pix[0] = 200
	typed := must(compute.NewImage[[4]uint8](s.d, rgba8, 7, 5))
	s.check(typed.SetImage(s.Context(), gray))
	wantSame(s, pixelsOf(s, typed)[:2], [][4]uint8{{200, 200, 200, 255}, {0, 0, 0, 255}})
	if must(typed.Image(s.Context())).At(0, 0) != (color.RGBA{200, 200, 200, 255}) {
		s.Error("a typed image did not come back as RGBA")
	}
}

func pixelsOf[T any](s *suite, m *compute.Image[T]) []T {
	s.Helper()
	values := make([]T, m.Len())
	s.check(m.Read(s.Context(), values))
	return values
}

func imagesOfEverySizeArriveWhole(s *suite) {
	for _, m := range []*compute.Image[int32]{
		must(compute.NewImage[int32](s.d, rInt, 1, 1)),
		must(compute.NewImage[int32](s.d, rInt, 1001, 701)),
		must(compute.NewImage3D[int32](s.d, rInt, 3, 5, 2)),
		must(compute.NewImage3D[int32](s.d, rInt, 101, 99, 67)),
	} {
		wantSame(s, pixelsOf(s, m), make([]int32, m.Width()*m.Height()*m.Depth()))
		values := sequence[int32](m.Len())
		s.check(m.Write(s.Context(), values))
		twin := must(m.Blank(compute.Uninitialized))
		s.check(twin.CopyFrom(m))
		wantSame(s, pixelsOf(s, twin), values)

		// The raw call shows that the pieces went to their places.
		got := make([]int32, m.Len())
		if s.d.Raw() != nil {
			s.check(readRaw(s.d, m, got))
			wantSame(s, got, values)
		}

		must(m.StartWrite(repeated[int32](7, m.Len())))
		s.check(must(m.StartRead(got)).Wait(s.Context()))
		wantSame(s, got, repeated[int32](7, m.Len()))
	}
}

func checkFormat[T comparable](s *suite, format info.PixelFormat, value T) {
	m, err := compute.NewImage[T](s.d, format, 5, 3)
	if err != nil {
		s.Errorf("%v: %v", format, err)
		return
	}
	wantSame(s, pixelsOf(s, m), make([]T, m.Len()))
	s.check(m.Write(s.Context(), repeated(value, m.Len())))
	wantSame(s, pixelsOf(s, m), repeated(value, m.Len()))
	s.check(m.Close())
}

func everyListedFormatHoldsItsBytes(s *suite) {
	needsHandles(s.T, s.d)
	for _, format := range must(s.d.RawContext().GetSupportedImageFormats(info.MemReadWrite, info.MemObjectImage2D)) {
		if strings.HasSuffix(format.Order.String(), "x") { // drivers disagree about the padding
			continue
		}
		switch format.Type {
		case info.ChannelUnormInt8, info.ChannelUnsignedInt8:
			checkFormat[uint8](s, format, 200)
		case info.ChannelSnormInt8, info.ChannelSignedInt8:
			checkFormat[int8](s, format, -100)
		case info.ChannelUnormInt16, info.ChannelUnsignedInt16, info.ChannelHalfFloat:
			checkFormat[uint16](s, format, 0x3c01)
		case info.ChannelSnormInt16, info.ChannelSignedInt16:
			checkFormat[int16](s, format, -300)
		case info.ChannelUnsignedInt32:
			checkFormat[uint32](s, format, 1<<31)
		case info.ChannelSignedInt32:
			checkFormat[int32](s, format, -1<<20)
		case info.ChannelFloat:
			checkFormat[float32](s, format, 0.25)
		case info.ChannelUnormShort565, info.ChannelUnormShort555:
			checkFormat[uint16](s, format, 0x1234)
		}
	}
}

func imageTransfersKeepTheirDeadlines(s *suite) {
	for _, side := range []int{4, 600} {
		m := must(compute.NewImage[int32](s.d, rInt, side, side))
		s.check(m.Write(s.Context(), sequence[int32](m.Len())))
		picture := noise(image.Rect(0, 0, side, side))[0]
		release := s.block(nil)
		made := must(compute.ImageOf(s.d, picture)) // it must not wait either
		got := make([]int32, m.Len())
		s.wantIs(context.DeadlineExceeded, m.Read(s.soon(), got), second(made.Image(s.soon())))
		release()
		s.check(s.d.Finish(s.Context()))
		wantSame(s, got, make([]int32, m.Len()))
		wantPicture(s, must(made.Image(s.Context())), picture)
	}
}

func anImageIsOrderedBetweenStreams(s *suite) {
	other := must(s.d.NewStream())
	from := must(compute.NewImage[int32](s.d, rInt, 8, 8))
	to := must(from.Blank())
	release := s.block(other)
	must(from.On(other).StartWrite(sequence[int32](64)))
	s.check(to.CopyFrom(from), from.Close())
	s.wantIs(context.DeadlineExceeded, to.Read(s.soon(), make([]int32, 64)))
	release()
	wantSame(s, pixelsOf(s, to), sequence[int32](64))
}

func wrongImagesAreRefused(s *suite) {
	ctx := s.Context()
	m := must(compute.NewImage[float32](s.d, rgbaFloat, 4, 3))
	picture := must(compute.ImageOf(s.d, image.NewGray(image.Rect(0, 0, 4, 3))))
	foreign := must(compute.NewImage[float32](s.openAnother(), rgbaFloat, 4, 3))
	short := &image.RGBA{Pix: make([]byte, 47), Stride: 16, Rect: image.Rect(0, 0, 4, 3)}
	for says, err := range map[string]error{
		"use float32 for a channel or [4]float32": second(compute.NewImage[uint32](s.d, rgbaFloat, 4, 4)),
		"[3]float32 does not fit":                 second(compute.NewImage[[3]float32](s.d, rgbaFloat, 4, 4)),
		"depends on the host":                     second(compute.NewImage[int](s.d, rInt, 4, 4)),
		"the width is from 1 to":                  second(compute.NewImage[int32](s.d, rInt, 0, 4)),
		"the height is from 1 to":                 second(compute.NewImage[int32](s.d, rInt, 4, 1<<30)),
		"the depth is from 1 to":                  second(compute.NewImage3D[int32](s.d, rInt, 4, 4, -1)),
		"only a buffer":                           second(m.Blank(compute.Mappable)),
		"image.Image is nil":                      second(compute.ImageOf(s.d, nil)),
		"2000000000×2000000000":                   second(compute.ImageOf(s.d, image.Black)),
		"do not cover its bounds":                 second(compute.ImageOf(s.d, short)),
		"the slice has 12 values":                 m.Write(ctx, make([]float32, 12)),
		"no type for":                             second(m.Image(ctx)),
		"3×4 pixels do not fit":                   picture.SetImage(ctx, image.NewGray(image.Rect(0, 0, 3, 4))),
		"the image itself":                        m.CopyFrom(m),
		"the source is nil":                       m.CopyFrom(nil),
		"the source is an image of 3×4":           m.CopyFrom(must(compute.NewImage[float32](s.d, rgbaFloat, 3, 4))),
		"another Device":                          m.CopyFrom(foreign),
	} {
		wantError(s.T, err, says)
	}
}

func closedAndDroppedImagesAreFreed(s *suite) {
	m := must(compute.NewImage[int32](s.d, rInt, 4, 4))
	twin := must(m.Blank())
	s.check(m.Close(), m.Close(), (*compute.Image[int32])(nil).Close())
	s.wantIs(compute.ErrClosed, m.Read(s.Context(), make([]int32, 16)), twin.CopyFrom(m), m.CopyFrom(twin))
	if m.Raw() != (icd.Mem{}) {
		s.Error("a closed image gave its handle")
	}
	eventually(s, "the dropped image was freed", func() bool {
		runtime.GC()
		return s.d.Usage().InUse == 0
	})
}

func TestUnsupportedImageFormatListsTheNearOnes(t *testing.T) {
	const r, rgba, srgba = uint32(info.OrderR), uint32(info.OrderRGBA), uint32(info.OrderSRGBA)
	const unorm8, float = uint32(info.ChannelUnormInt8), uint32(info.ChannelFloat)
	withImages := fake.NewDevice("3.0").Set("image_support", "true")
	withImages.Set("image2d_max_width", "99").Set("image2d_max_height", "99")
	withImages.Formats(uint32(info.MemReadWrite), uint32(info.MemObjectImage2D), r, unorm8, rgba, unorm8, rgba, float)
	withImages.Formats(uint32(info.MemReadOnly), uint32(info.MemObjectImage2D), srgba, unorm8)
	without := fake.NewDevice("3.0").Set("image_support", "false")
	env := rig.Env(t, fake.New(fake.NewPlatform("3.0", withImages, without)).Install(t))
	rig.InChild(t, env, func(t *testing.T) {
		d := open(t)
		_, err := compute.NewImage[float32](d, info.PixelFormat{Order: info.OrderRGB, Type: info.ChannelFloat}, 4, 4)
		wantError(t, err, "RGB/FLOAT", "are RGBA/FLOAT, RGBA/UNORM_INT8, R/UNORM_INT8")
		if !errors.Is(err, info.ErrImageFormatNotSupported) {
			t.Errorf("the error is %v", err)
		}
		_, err = compute.NewImage[uint8](d, info.PixelFormat{Order: info.OrderSRGBA, Type: info.ChannelUnormInt8}, 4, 4)
		wantError(t, err, "pass compute.ReadOnly")

		d = must(compute.Open(compute.Use(must(compute.Devices())[1])))
		wantError(t, second(compute.NewImage[uint8](d, rgba8, 4, 4)), "has no images")
	})
}
