//go:build !linux

package webkit

func setNoDelay(int) {}
