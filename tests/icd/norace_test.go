//go:build !race

package icd_test

const raceDetector = false
