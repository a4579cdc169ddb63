package doctor

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"clq.example/clq.git/internal/discover"
	"clq.example/clq.git/internal/text"
)

// modeAllows reports whether the node's mode bits let this user open it.
func modeAllows(f *facts, node Node) bool {
	const readWrite = 0o6
	bits := node.Mode
	switch {
	case f.User.UID == 0:
		return true
	case f.User.UID == node.UID:
		bits >>= 6
	case slices.Contains(f.User.Groups, node.GID):
		bits >>= 3
	}
	return bits&readWrite == readWrite
}

func describeNode(f *facts, file string, node Node, err error) string {
	group := cmp.Or(f.groupName(node.GID), strconv.Itoa(node.GID))
	return fmt.Sprintf("%s (mode %04o, group %s): %v", file, node.Mode.Perm(), group, err)
}

// grant says how to get access to one of a card's nodes, by the group that it
// really has: distributions differ, and their documentation is often behind. The options
// for containers are from podman-run(1), and Kubernetes's PodSecurityContext.
func grant(f *facts, file string, node Node, cardNodes []string) Fix {
	const groupReadWrite = 0o060
	gid := strconv.Itoa(node.GID)
	group := f.groupName(node.GID)
	noGroupHelps := node.Mode&groupReadWrite != groupReadWrite || node.GID == 0
	switch {
	case f.sandbox.isContainer() && node.GID == unmappedID:
		return Fix{Advice: "The node's group on the host has no id in this container. With Podman, join it on the " +
			"host and add --group-add keep-groups. With LXC, map the id, or give the device a gid of the container's."}
	case noGroupHelps && strings.HasPrefix(file, "/dev/nvidia"):
		return openNVIDIANodes(f, cardNodes)
	case noGroupHelps:
		return udevRule(f, file)
	case f.sandbox == kubernetes:
		return Fix{Advice: "Add " + gid + " to supplementalGroups in the pod's securityContext."}
	case f.sandbox.isContainer() && f.sandbox != apptainer:
		return Fix{Advice: "Start the container with the host's id for that group: --group-add " + gid}
	case group != "render" && group != "video":
		// A group such as disk or sudo grants far more than a GPU.
		return Fix{Advice: "The node's group, " + cmp.Or(group, gid) + ", is not one of the usual two for GPUs. " +
			"Join it only if you know what else it grants; or else give the node to render."}
	}
	return joinGroup(f, group)
}

// joinGroup is the fix that gives this process one of the groups for GPUs. The sources
// are usermod(8), newgrp(1), BusyBox's addgroup and systemd.exec(5).
func joinGroup(f *facts, group string) Fix {
	user := f.account().Name
	isMember := slices.Contains(f.group(group).Members, user)
	restart, restartCommands := f.restartAdvice()
	switch {
	case isMember && f.isReader() && f.Process == nil:
		return Fix{
			Advice:   "You joined " + group + " after this session began. Log in again or, for this shell:",
			Commands: []string{"newgrp " + group},
		}
	case isMember:
		return Fix{
			Advice: "The user is in " + group + ", and the process is not. If the user joined after it began, " + restart +
				". If that does not help, the program changes its own user, and takes no groups along: have it " +
				"started as that user, as a unit's User= does.",
			Commands: restartCommands,
		}
	case f.userWord() == "":
		return Fix{Advice: "Give the user the group " + group + ", and " + restart +
			". In a service's unit, that is SupplementaryGroups=" + group + "."}
	case f.distribution.Family == discover.NixOS:
		return Fix{Advice: "Add " + group + " to the user's extraGroups, rebuild, and " + restart + "."}
	}
	command := "usermod -aG " + group + " " + f.userWord()
	if f.distribution.Family == discover.Alpine { // BusyBox has no usermod
		command = "addgroup " + f.userWord() + " " + group
	}
	return Fix{
		Advice:   "Join the group " + group + onHost(f) + ", and " + restart + ":",
		Commands: append([]string{asHostRoot(f, command)}, restartCommands...),
	}
}

// openNVIDIANodes gives nodes the mode that NVIDIA's module makes them with.
// udev knows nothing of them, and nvidia-modprobe undoes any other mode: see
// NV_DEVICE_FILE_MODE there, and nv-reg.h of the module for its options.
func openNVIDIANodes(f *facts, files []string) Fix {
	const defaultMode = "438" // 0666
	mode := text.LineValue(f.read("/proc/driver/nvidia/params"), "DeviceFileMode:")
	if mode != "" && mode != defaultMode {
		return Fix{Advice: "The nvidia module was loaded with options that restrict its nodes. In /etc/modprobe.d" +
			onHost(f) + ", set NVreg_DeviceFileMode=0660 and NVreg_DeviceFileGID to the id of a group of yours, and reboot."}
	}
	command := "chmod 666"
	for _, file := range filter(files, f.exists) {
		command += " " + f.quote(file)
	}
	return Fix{
		Advice:   "No group would help. Give these nodes their usual mode" + onHost(f) + ":",
		Commands: []string{asHostRoot(f, command)},
	}
}

// udevRule gives a node that only root may open to a group, by udev(7) and udevadm(8).
func udevRule(f *facts, file string) Fix {
	group := "video"
	if f.group("render").Name != "" {
		group = "render"
	}
	name := strings.TrimRight(path.Base(file), "0123456789")
	rules := "/etc/udev/rules.d/70-opencl-" + name + ".rules"
	if f.sandbox != "" || !f.exists("/run/udev") || f.distribution.Family == discover.NixOS || f.isTaken(rules) ||
		!f.onlyRootChanges(rules) {
		return Fix{Advice: "No group would help as it is. Have the device manager" + onHost(f) + " give the node to " +
			group + " with mode 0660, and be in that group."}
	}
	fix := Fix{
		Advice: "No group would help as it is. Give the node to " + group + " with a udev rule:",
		Commands: []string{
			f.writeLine(f.asRoot(""), rules, fmt.Sprintf(`KERNEL=="%s*", GROUP="%s", MODE="0660"`, name, group)),
			f.asRoot("udevadm control --reload") + " && " + f.asRoot("udevadm trigger "+f.quote(file)),
		},
	}
	if !slices.Contains(mapEach(f.User.Groups, f.groupName), group) {
		return fix.and(joinGroup(f, group))
	}
	return fix
}
