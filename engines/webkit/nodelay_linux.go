package webkit

import "golang.org/x/sys/unix"

// setNoDelay sets TCP_NODELAY on the sockets of a child process. WebKit relays each
// inspector message over loopback without it, which adds 40 ms to every call. Where
// the kernel does not let a parent reach its child's sockets, WebKit is only slower.
func setNoDelay(pid int) {
	process, err := unix.PidfdOpen(pid, 0)
	if err != nil {
		return
	}
	defer unix.Close(process)
	for _, descriptor := range socketsOf(pid) {
		if socket, err := unix.PidfdGetfd(process, descriptor, 0); err == nil {
			_ = unix.SetsockoptInt(socket, unix.IPPROTO_TCP, unix.TCP_NODELAY, 1)
			_ = unix.Close(socket)
		}
	}
}
