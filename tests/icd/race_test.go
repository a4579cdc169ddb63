//go:build race

package icd_test

const raceDetector = true
