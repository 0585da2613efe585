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
	case errors.Is(err, syscall.ECONNRESET), errors.Is(err, syscall.EPIPE), errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return where + " closed the connection early"
	}
	return strings.TrimPrefix(err.Error(), "net/http: ")
}

func certificateFault(err error) string {
	if _, ok := errors.AsType[x509.UnknownAuthorityError](err); ok {
		return "it is signed by an unknown authority; trust that with --cacert FILE, or pass --insecure"
	}
	return strings.TrimPrefix(err.Error(), "x509: ")
}
