package snapshot

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"strings"

	"clq.example/clq.git/info"
)

// Redact replaces each UUID and LUID with a serial number. Equal ones stay
// equal and different ones different, so devices are told apart as before.
func (s *Snapshot) Redact() {
	standIns := map[string][]byte{}
	var spellings []string // old and new, for where a driver printed one
	for _, d := range s.Devices() {
		for _, param := range []uint32{uint32(info.DeviceUUID), uint32(info.DriverUUID), uint32(info.DeviceLUID)} {
			answer := d.Answer(param)
			id := answer.Data
			if len(id) < 4 || len(bytes.Trim(id, "\x00")) == 0 {
				continue
			}
			if standIns[string(id)] == nil {
				standIn := binary.BigEndian.AppendUint32(make([]byte, len(id)-4), uint32(len(standIns)+1))
				standIns[string(id)] = standIn
				if len(id) == len(info.UUID{}) {
					spellings = append(spellings, info.UUID(id).String(), info.UUID(standIn).String(),
						hex.EncodeToString(id), hex.EncodeToString(standIn))
				}
			}
			d.Set(param, Answer{answer.Outcome, standIns[string(id)]})
		}
	}

	replacer := strings.NewReplacer(spellings...)
	for _, driver := range s.Drivers {
		driver.Output = replacer.Replace(driver.Output)
		for i, fault := range driver.Faults {
			driver.Faults[i].Output = replacer.Replace(fault.Output)
		}
	}
	s.Redacted = true
}
