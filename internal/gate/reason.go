package gate

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"io"
	"net"
	"strings"
	"syscall"
)

// reason says in plain words why a request to an origin got no answer, or only part of one.
func reason(err error, to origin) string {
	where := to.authority
	if op, ok := errors.AsType[*net.OpError](err); ok && op.Op == "proxyconnect" {
		where = "the proxy for " + where
	}
	if bad, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return "bad certificate for " + where + ": " + certificateFault(bad.Err)
	}
	if dns, ok := errors.AsType[*net.DNSError](err); ok {
		if dns.IsNotFound {
			return "no such host: " + dns.Name
		}
		return "cannot look up " + dns.Name + ": " + dns.Err
	}
	if _, ok := errors.AsType[tls.RecordHeaderError](err); ok {
		return where + " does not speak TLS; try http:// in place of https://"
	}
	if needed, ok := errors.AsType[*certificateError](err); ok {
		return needed.reason(to)
	}
	if fault := serverFault(err); fault != "" {
		return where + " " + fault
	}
	timeout, isNet := errors.AsType[net.Error](err)
	switch {
	case errors.Is(err, context.Canceled):
		return "canceled by the browser"
	case errors.Is(err, syscall.ECONNREFUSED):
		return "connection refused by " + where
	case errors.Is(err, syscall.ENETUNREACH), errors.Is(err, syscall.EHOSTUNREACH):
		return "no route to " + where
	case isNet && timeout.Timeout():
		return "timeout while connecting to " + where
	case errors.Is(err, errStreamReset), isStreamReset(err):
		return where + " reset the request's HTTP/2 stream"
	case errors.Is(err, syscall.ECONNRESET), errors.Is(err, syscall.EPIPE), errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF),
		strings.Contains(err.Error(), "server closed idle connection"):
		return where + " closed the connection early"
	}
	return strings.TrimPrefix(err.Error(), "net/http: ")
}

// httpFaults are net/http's words for a response that it will not read. Each is followed by what the server sent.
var httpFaults = []string{
	"malformed MIME header", "malformed HTTP", "unsupported transfer encoding", "too many transfer encodings",
	"bad Content-Length", "invalid empty Content-Length", "message cannot contain multiple Content-Length", "invalid byte in chunk length",
	"malformed chunked encoding", "invalid header field",
}

// serverFault words what a browser may forgive and Go does not, or returns "". Go has no types for these errors.
func serverFault(err error) string {
	text := err.Error()
	for _, fault := range httpFaults {
		if at := strings.Index(text, fault); at >= 0 {
			return "sent a response that is not valid HTTP, which jr refuses though a browser may not: " + text[at:]
		}
	}
	for _, fault := range []string{"tls: handshake failure", "tls: insufficient security", "tls: protocol version not supported", "unsupported protocol version"} {
		if strings.Contains(text, fault) {
			return "shares no TLS version or cipher with jr (" + strings.TrimPrefix(fault, "tls: ") +
				"); jr refuses RSA key exchange and TLS before 1.2, though a browser may not"
		}
	}
	return ""
}

// A certificateError is the failure of a connection on which the server asked for a client certificate.
type certificateError struct {
	sent bool
	err  error
}

func (e *certificateError) Error() string { return e.err.Error() }
func (e *certificateError) Unwrap() error { return e.err }

func (e *certificateError) reason(to origin) string {
	if e.sent {
		return to.authority + " ended the connection after it got the certificate of --client-cert"
	}
	return to.authority + " asked for a client certificate and ended the connection; give one with --client-cert " + to.authority + "=FILE"
}

func certificateFault(err error) string {
	if _, ok := errors.AsType[x509.UnknownAuthorityError](err); ok {
		return "it is signed by an unknown authority; trust that with --cacert FILE, or pass --insecure"
	}
	return strings.TrimPrefix(err.Error(), "x509: ")
}
