package info

import (
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"
)

// A UUID identifies a device or a driver across APIs. Some drivers give zeros.
type UUID [16]byte

// String gives the usual five groups of hexadecimal digits.
func (u UUID) String() string {
	return fmt.Sprintf("%x-%x-%x-%x-%x", u[:4], u[4:6], u[6:8], u[8:10], u[10:])
}

// MarshalText gives the text of String.
func (u UUID) MarshalText() ([]byte, error) { return []byte(u.String()), nil }

// UnmarshalText reads 32 hexadecimal digits, with or without dashes.
func (u *UUID) UnmarshalText(text []byte) error { return parseHex(u[:], text) }

// A LUID identifies a Windows adapter until the machine restarts.
type LUID [8]byte

// String gives hexadecimal digits.
func (l LUID) String() string { return fmt.Sprintf("%x-%x", l[:2], l[2:]) }

// MarshalText gives the text of String.
func (l LUID) MarshalText() ([]byte, error) { return []byte(l.String()), nil }

// UnmarshalText reads 16 hexadecimal digits, with or without dashes.
func (l *LUID) UnmarshalText(text []byte) error { return parseHex(l[:], text) }

func parseHex(id, text []byte) error {
	parsed, err := hex.DecodeString(strings.ReplaceAll(string(text), "-", ""))
	if err != nil || len(parsed) != len(id) {
		return fmt.Errorf("%q is not %d hexadecimal digits", text, 2*len(id))
	}
	copy(id, parsed)
	return nil
}

// A PCIAddress is the place of a card on the PCI bus.
type PCIAddress struct {
	Domain, Bus, Device, Function uint32
}

// String gives the form that Linux uses: "0000:65:00.0".
func (a PCIAddress) String() string {
	return fmt.Sprintf("%04x:%02x:%02x.%x", a.Domain, a.Bus, a.Device, a.Function)
}

// MarshalText gives the text of String.
func (a PCIAddress) MarshalText() ([]byte, error) { return []byte(a.String()), nil }

// UnmarshalText reads "0000:65:00.0", or "65:00.0" for domain 0.
func (a *PCIAddress) UnmarshalText(text []byte) error {
	slot, function, _ := strings.Cut(string(text), ".")
	parts := append(strings.Split(slot, ":"), function)
	if len(parts) == 3 {
		parts = append([]string{"0"}, parts...)
	}
	var numbers [4]uint32
	for i, part := range parts {
		n, err := strconv.ParseUint(part, 16, 32)
		if err != nil || len(parts) != len(numbers) {
			return fmt.Errorf("%q is not a PCI address such as 0000:65:00.0", text)
		}
		numbers[i] = uint32(n)
	}
	*a = PCIAddress{numbers[0], numbers[1], numbers[2], numbers[3]}
	return nil
}

// TopologyAMD is AMD's description of where a card sits. It has no PCI domain.
type TopologyAMD struct {
	Type     uint32 `json:"type"` // 1 for PCI Express
	_        [17]byte
	Bus      uint8 `json:"bus"`
	Device   uint8 `json:"device"`
	Function uint8 `json:"function"`
}

// PCI returns the address, in domain 0, if the card is on PCI Express.
func (t TopologyAMD) PCI() (address PCIAddress, ok bool) {
	return PCIAddress{0, uint32(t.Bus), uint32(t.Device), uint32(t.Function)}, t.Type == 1
}

// String gives the PCI address, if there is one.
func (t TopologyAMD) String() string {
	if address, ok := t.PCI(); ok {
		return address.String()
	}
	return fmt.Sprintf("type %d", t.Type)
}
