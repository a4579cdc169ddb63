package discover

import (
	"encoding/binary"
	"io"
)

// dllMachines has the number by which a DLL's header names each architecture.
var dllMachines = map[string]uint16{"386": 0x014C, "amd64": 0x8664, "arm64": 0xAA64}

func (s System) foreignDLL(file string) (foreign bool) {
	_ = s.readAt(file, func(at io.ReaderAt) error { // any other file is the loader's to refuse
		machine, ok := dllMachine(at)
		foreign = ok && machine != dllMachines[s.GOARCH]
		return nil
	})
	return foreign
}

// dllMachine reads the architecture from a DLL's header, if the file has one.
func dllMachine(at io.ReaderAt) (machine uint16, ok bool) {
	var dosHeader [64]byte // it ends with the offset of the PE header
	if _, err := at.ReadAt(dosHeader[:], 0); err != nil || string(dosHeader[:2]) != "MZ" {
		return 0, false
	}
	offset := binary.LittleEndian.Uint32(dosHeader[60:])
	var peHeader [6]byte
	if _, err := at.ReadAt(peHeader[:], int64(offset)); err != nil || string(peHeader[:4]) != "PE\x00\x00" {
		return 0, false
	}
	return binary.LittleEndian.Uint16(peHeader[4:]), true
}
