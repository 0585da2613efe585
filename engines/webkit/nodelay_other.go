//go:build !linux

package webkit

func sendAtOnce(int) {}
