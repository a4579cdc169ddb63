// Package passwd reads the accounts of /etc/passwd and the groups of /etc/group. Package
// os/user would link a program with libc if cgo is on, and reads no other machine's
// file. An account or a group from a directory service is not found.
package passwd

import (
	"strconv"
	"strings"
)

// Where a system keeps its accounts and its groups.
const (
	File      = "/etc/passwd"
	GroupFile = "/etc/group"
)

// An Account is a user. The zero Account is one that was not found.
type Account struct{ Name, Home, Shell string }

// A Group is a group of users. The zero Group is one that was not found.
type Group struct {
	Name    string
	Members []string
}

// The fields of a line: passwd(5) and group(5).
const (
	nameField    = 0
	idField      = 2
	membersField = 3
	homeField    = 5
	shellField   = 6
)

// ByID finds the first account with a user id in the content of a [File].
func ByID(content string, uid int) Account { return findAccount(content, idField, strconv.Itoa(uid)) }

// ByName is like [ByID] for a user's name.
func ByName(content, name string) Account { return findAccount(content, nameField, name) }

// GroupByID finds the first group with an id in the content of a [GroupFile].
func GroupByID(content string, gid int) Group { return findGroup(content, idField, strconv.Itoa(gid)) }

// GroupByName is like [GroupByID] for a group's name.
func GroupByName(content, name string) Group { return findGroup(content, nameField, name) }

func findAccount(content string, field int, value string) Account {
	fields := find(content, shellField, field, value)
	return Account{Name: fields[nameField], Home: fields[homeField], Shell: fields[shellField]}
}

func findGroup(content string, field int, value string) Group {
	fields := find(content, membersField, field, value)
	members := strings.Fields(strings.ReplaceAll(fields[membersField], ",", " "))
	return Group{Name: fields[nameField], Members: members}
}

// find returns the fields of the first whole line that has the value. They are empty if none has.
func find(content string, lastField, field int, value string) []string {
	for line := range strings.Lines(content) {
		fields := strings.Split(strings.TrimSpace(line), ":")
		if len(fields) > lastField && fields[field] == value {
			return fields
		}
	}
	return make([]string, lastField+1)
}
