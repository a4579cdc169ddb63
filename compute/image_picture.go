package compute

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"

	"clq.example/clq.git/info"
)

// ImageOf returns a 2D image that holds a copy of img. A kernel reads it with
// read_imagef, and finds the top left corner of img's bounds at (0, 0).
//
// RGBA, NRGBA and Gray images, and their 16-bit forms, keep their values, in the
// order RGBA or R and the type UNORM_INT8 or UNORM_INT16. Any other image is
// converted to the one with its colour model, or else to RGBA. For [Image.Read] and
// [Image.Write], a 16-bit channel is two bytes in the host's order.
func ImageOf(d *Device, img image.Image, options ...BufferOption) (*Image[uint8], error) {
	if img == nil {
		return nil, errors.New("allocate an image: the image.Image is nil")
	}
	p := &picture{pictureType: typeOfModel(img.ColorModel()), bounds: img.Bounds()}
	shape := imageShape{
		kind:      info.MemObjectImage2D,
		format:    p.format,
		width:     p.bounds.Dx(),
		height:    p.bounds.Dy(),
		depth:     1,
		pixelSize: p.pixelSize,
		picture:   p,
	}
	if _, err := d.sizeOfImage(shape); err != nil { // before an endless image is converted
		return nil, fmt.Errorf("allocate %v: %w", shape, d.orLost(err))
	}
	contents, err := p.pixelsOf(img)
	if err != nil {
		return nil, fmt.Errorf("allocate %v: %w", shape, err)
	}
	return newImage[uint8](d, shape, &contents, options)
}

// Image waits for the commands before it, and returns a copy of the pixels. The
// result has the type and the bounds that were given to [ImageOf]. For an image
// from [NewImage], it is the RGBA, RGBA64, Gray or Gray16 with its format.
func (m *Image[T]) Image(ctx context.Context) (image.Image, error) {
	p, err := m.shape.asPicture()
	if err != nil {
		return nil, failed("read an image", err)
	}
	img := p.create(p.bounds)
	host, _ := pixelsIn(img)
	if err := m.copy(ctx, m.shape.transfer(m.m, false, host)); err != nil {
		return nil, failed("read an image", err)
	}
	if p.is16Bit() {
		swapPairs(host.bytes, host.bytes)
	}
	return img, nil
}

// SetImage is [Image.Write] for an image.Image of the same size, which is
// converted if it is not of the type that [Image.Image] returns.
func (m *Image[T]) SetImage(ctx context.Context, img image.Image) error {
	return failed("write an image", m.setImage(ctx, img))
}

func (m *Image[T]) setImage(ctx context.Context, img image.Image) error {
	p, err := m.shape.asPicture()
	switch {
	case err != nil:
		return err
	case img == nil:
		return errors.New("the image.Image is nil")
	case img.Bounds().Size() != p.bounds.Size():
		return fmt.Errorf("%d×%d pixels do not fit %v", img.Bounds().Dx(), img.Bounds().Dy(), m.shape)
	}
	host, err := p.pixelsOf(img)
	if err != nil {
		return err
	}
	return m.copy(ctx, m.shape.transfer(m.m, true, host))
}

// A picture says which image.Image an image stands for.
type picture struct {
	pictureType
	bounds image.Rectangle
}

// A pictureType is a type of package image that a device can hold as it is.
type pictureType struct {
	model     color.Model
	format    info.PixelFormat
	pixelSize int
	create    func(image.Rectangle) draw.Image
}

// pictureTypes lists the default first, and for each format the usual type first.
func pictureTypes() []pictureType {
	rgba8 := info.PixelFormat{Order: info.OrderRGBA, Type: info.ChannelUnormInt8}
	rgba16 := info.PixelFormat{Order: info.OrderRGBA, Type: info.ChannelUnormInt16}
	gray8 := info.PixelFormat{Order: info.OrderR, Type: info.ChannelUnormInt8}
	gray16 := info.PixelFormat{Order: info.OrderR, Type: info.ChannelUnormInt16}
	return []pictureType{
		{color.RGBAModel, rgba8, 4, func(r image.Rectangle) draw.Image { return image.NewRGBA(r) }},
		{color.NRGBAModel, rgba8, 4, func(r image.Rectangle) draw.Image { return image.NewNRGBA(r) }},
		{color.RGBA64Model, rgba16, 8, func(r image.Rectangle) draw.Image { return image.NewRGBA64(r) }},
		{color.NRGBA64Model, rgba16, 8, func(r image.Rectangle) draw.Image { return image.NewNRGBA64(r) }},
		{color.GrayModel, gray8, 1, func(r image.Rectangle) draw.Image { return image.NewGray(r) }},
		{color.Gray16Model, gray16, 2, func(r image.Rectangle) draw.Image { return image.NewGray16(r) }},
	}
}

func typeOfModel(model color.Model) pictureType {
	types := pictureTypes()
	for _, t := range types {
		if t.model == model {
			return t
		}
	}
	return types[0]
}

func (t pictureType) is16Bit() bool { return t.format.Type == info.ChannelUnormInt16 }

func (s imageShape) asPicture() (*picture, error) {
	if s.picture != nil {
		return s.picture, nil
	}
	for _, t := range pictureTypes() {
		if t.format == s.format && s.kind == info.MemObjectImage2D {
			return &picture{t, image.Rect(0, 0, s.width, s.height)}, nil
		}
	}
	return nil, fmt.Errorf("package image has no type for %v: use Read and Write", s)
}

// pixelsOf returns img's pixels as the device holds them. It copies them only if
// they must change.
func (p *picture) pixelsOf(img image.Image) (pixels, error) {
	host, ok := pixelsIn(img)
	if !ok || img.ColorModel() != p.model {
		converted := p.create(img.Bounds())
		draw.Draw(converted, img.Bounds(), img, img.Bounds().Min, draw.Src)
		host, _ = pixelsIn(converted)
	}
	rows := p.bounds.Dy()
	rowSize := p.bounds.Dx() * p.pixelSize
	if host.stride < rowSize || len(host.bytes) < rowSize || (len(host.bytes)-rowSize)/host.stride < rows-1 {
		return pixels{}, fmt.Errorf("its Pix of %d bytes and Stride of %d do not cover its bounds",
			len(host.bytes), host.stride)
	}
	if !p.is16Bit() {
		return host, nil
	}
	swapped := make([]byte, rows*rowSize)
	for y := range rows {
		swapPairs(swapped[y*rowSize:], host.bytes[y*host.stride:][:rowSize])
	}
	return pixels{swapped, rowSize}, nil
}

// pixelsIn returns the memory of an image whose type is among pictureTypes.
func pixelsIn(img image.Image) (host pixels, ok bool) {
	switch img := img.(type) {
	case *image.RGBA:
		return pixels{img.Pix, img.Stride}, true
	case *image.NRGBA:
		return pixels{img.Pix, img.Stride}, true
	case *image.RGBA64:
		return pixels{img.Pix, img.Stride}, true
	case *image.NRGBA64:
		return pixels{img.Pix, img.Stride}, true
	case *image.Gray:
		return pixels{img.Pix, img.Stride}, true
	case *image.Gray16:
		return pixels{img.Pix, img.Stride}, true
	}
	return pixels{}, false
}

// swapPairs converts 16-bit values between package image's big-endian order and a
// device's little-endian one. dst may be src.
func swapPairs(dst, src []byte) {
	const low = 0x00ff00ff00ff00ff
	for len(src) >= 8 {
		four := binary.LittleEndian.Uint64(src)
		binary.LittleEndian.PutUint64(dst, four&low<<8|four>>8&low)
		dst = dst[8:]
		src = src[8:]
	}
	for i := 0; i < len(src); i += 2 {
		binary.LittleEndian.PutUint16(dst[i:], binary.BigEndian.Uint16(src[i:]))
	}
}
