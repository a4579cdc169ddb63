package compute

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"clq.example/clq.git/compute/internal/ctype"
	"clq.example/clq.git/info"
	"clq.example/clq.git/internal/backend"
)

// channelKind returns the kind of Go number that holds one channel. It is
// Invalid for a type that packs its channels into one word, or is a vendor's.
func channelKind(t info.ChannelType) reflect.Kind {
	switch t {
	case info.ChannelUnormInt8, info.ChannelUnsignedInt8:
		return reflect.Uint8
	case info.ChannelSnormInt8, info.ChannelSignedInt8:
		return reflect.Int8
	case info.ChannelUnormInt16, info.ChannelUnsignedInt16, info.ChannelHalfFloat:
		return reflect.Uint16
	case info.ChannelSnormInt16, info.ChannelSignedInt16:
		return reflect.Int16
	case info.ChannelUnsignedInt32:
		return reflect.Uint32
	case info.ChannelSignedInt32:
		return reflect.Int32
	case info.ChannelFloat:
		return reflect.Float32
	}
	return reflect.Invalid
}

// channelCount returns the number of channels in a pixel, or 0 if the order alone
// does not say.
func channelCount(order info.ChannelOrder) int {
	switch order {
	case info.OrderR, info.OrderA, info.OrderINTENSITY, info.OrderLUMINANCE, info.OrderDEPTH:
		return 1
	case info.OrderRG, info.OrderRA:
		return 2
	case info.OrderRGB, info.OrderSRGB:
		return 3
	case info.OrderRGBA, info.OrderBGRA, info.OrderARGB, info.OrderABGR, info.OrderSRGBA, info.OrderSBGRA:
		return 4
	}
	return 0
}

// pixelSizeOf returns the size of a pixel, if element is one channel of the format
// or one whole pixel. For a packed or a vendor's format it must be a whole pixel.
func pixelSizeOf(element reflect.Type, format info.PixelFormat) (int, error) {
	size, err := ctype.SizeOf(element, 1)
	if err != nil {
		return 0, err
	}
	kind := channelKind(format.Type)
	channels := channelCount(format.Order)
	if kind == reflect.Invalid || channels == 0 {
		return size, nil
	}
	switch countNumbers(element, kind) {
	case 1:
		return size * channels, nil
	case channels:
		return size, nil
	}
	name := kind.String()
	if format.Type == info.ChannelHalfFloat {
		name = "compute.Half"
	}
	if channels > 1 {
		name = fmt.Sprintf("%s for a channel or [%d]%[1]s for a pixel", name, channels)
	}
	return 0, fmt.Errorf("%v does not fit the format: use %s", element, name)
}

// countNumbers returns how many numbers of a kind make up t, or -1 if t holds
// anything else.
func countNumbers(t reflect.Type, kind reflect.Kind) int {
	switch {
	case t.Size() == 0:
		return 0
	case t.Kind() == kind:
		return 1
	case t.Kind() == reflect.Array:
		return max(-1, t.Len()*countNumbers(t.Elem(), kind))
	case t.Kind() != reflect.Struct:
		return -1
	}
	total := 0
	for i := range t.NumField() {
		n := countNumbers(t.Field(i).Type, kind)
		if n < 0 {
			return -1
		}
		total += n
	}
	return total
}

// checkFormat refuses a format that the device does not list. Not every driver does.
func (d *Device) checkFormat(s imageShape, readOnly bool) error {
	supported, err := d.imageFormats(backend.ImageUse{Kind: s.kind, ReadOnly: readOnly})
	if err != nil || slices.Contains(supported, s.format) {
		return err
	}
	readable, _ := d.imageFormats(backend.ImageUse{Kind: s.kind, ReadOnly: true}) // only for the advice
	switch {
	case slices.Contains(readable, s.format):
		return fmt.Errorf("%w: kernels on %q can only read this format, so pass compute.ReadOnly",
			info.ErrImageFormatNotSupported, d)
	case len(supported) == 0:
		return fmt.Errorf("%w: %q has no format for such an image", info.ErrImageFormatNotSupported, d)
	}
	return fmt.Errorf("%w: the nearest formats that %q has are %s",
		info.ErrImageFormatNotSupported, d, nearestFormats(s.format, supported))
}

func (d *Device) imageFormats(use backend.ImageUse) (formats []info.PixelFormat, err error) {
	err = d.engine.Call(func() error {
		formats, err = d.backend.ImageFormats(use)
		return err
	})
	return formats, err
}

// nearestFormats names the few formats that are most like the wanted one.
func nearestFormats(want info.PixelFormat, supported []info.PixelFormat) string {
	const few = 6
	distance := func(f info.PixelFormat) (n int) {
		if f.Order != want.Order {
			n += 2
		}
		if f.Type != want.Type {
			n += 3
		}
		if channelKind(f.Type) != channelKind(want.Type) {
			n++
		}
		if channelCount(f.Order) < channelCount(want.Order) { // it cannot hold the pixels
			n += 3
		}
		return n
	}
	slices.SortStableFunc(supported, func(a, b info.PixelFormat) int { return cmp.Compare(distance(a), distance(b)) })
	var names []string
	for _, f := range supported[:min(few, len(supported))] {
		names = append(names, f.String())
	}
	return strings.Join(names, ", ")
}
