package cell

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// hideInterfaces keeps the cell's programs from listing its network interfaces. Chromium would find only loopback, and tell
// pages that they are offline. When it cannot look, it takes the network to be there.
func hideInterfaces() error {
	const (
		load   = unix.BPF_LD | unix.BPF_W | unix.BPF_ABS
		equals = unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K
		answer = unix.BPF_RET | unix.BPF_K
		// These are offsets in the kernel's seccomp_data.
		call, family, protocol = 0, 16, 32
	)
	filter := []unix.SockFilter{
		{Code: load, K: call},
		{Code: equals, K: unix.SYS_SOCKET, Jf: 5},
		{Code: load, K: family},
		{Code: equals, K: unix.AF_NETLINK, Jf: 3},
		{Code: load, K: protocol},
		{Code: equals, K: unix.NETLINK_ROUTE, Jf: 1},
		{Code: answer, K: unix.SECCOMP_RET_ERRNO | uint32(unix.EPROTONOSUPPORT)},
		{Code: answer, K: unix.SECCOMP_RET_ALLOW},
	}
	program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	// Without SPEC_ALLOW, some kernels slow every process that has a filter.
	const flags = unix.SECCOMP_FILTER_FLAG_TSYNC | unix.SECCOMP_FILTER_FLAG_SPEC_ALLOW
	if _, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, flags, uintptr(unsafe.Pointer(&program))); errno != 0 {
		return errno
	}
	return nil
}
