package discover

const (
	hostRoot   = "" // names begin with their drive
	openNoWait = 0
)

func hostRegistry() Registry { return Registry{} }

func privileged() bool { return true }
