package icd

import "clq.example/clq.git/info"

// CreateDefaultContext calls clCreateContextFromType with NULL properties, as a
// C loader does for its default platform. The driver may choose any platform of
// its own, and NVIDIA's refuses: use [Platform.CreateContextFromType] to compute.
func (p *Platform) CreateDefaultContext(types info.DeviceTypes) (Context, error) {
	_, _ = p.Devices(types) // only so that the first enumeration happens alone
	c := begin(p.ref(), clCreateContextFromType)
	defer c.end()
	return c.newContext(c.invoke(0, u64(types), 0, 0, c.errcode()))
}
