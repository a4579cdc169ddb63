package discover

import "golang.org/x/sys/unix"

// privileged reports whether the kernel asked for secure execution, which
// covers file capabilities and security modules as well as setuid and setgid.
func privileged() bool {
	const atSecure = 23
	vector, err := unix.Auxv()
	for _, entry := range vector {
		if entry[0] == atSecure {
			return entry[1] != 0
		}
	}
	return err != nil
}
