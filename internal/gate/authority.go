package gate

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/base64"
	"fmt"
	"net"
	"sync"
	"time"
)

// maxCertificates bounds the cache against a page that makes up host names.
const maxCertificates = 1024

// An Authority makes the certificates with which gates end TLS. They share one key, which never leaves memory.
type Authority struct {
	key    *ecdsa.PrivateKey
	spki   string
	config *tls.Config

	mu     sync.Mutex
	byHost map[string]*tls.Certificate
}

var processAuthority = sync.OnceValues(newAuthority)

// ProcessAuthority returns the authority that every gate of this process uses.
func ProcessAuthority() (*Authority, error) { return processAuthority() }

func newAuthority() (*Authority, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, fmt.Errorf("cannot make the proxy's key: %w", err)
	}
	public, err := x509.MarshalPKIXPublicKey(key.Public())
	if err != nil {
		return nil, fmt.Errorf("cannot encode the proxy's key: %w", err)
	}
	sum := sha256.Sum256(public)
	a := &Authority{key: key, spki: base64.StdEncoding.EncodeToString(sum[:]), byHost: map[string]*tls.Certificate{}}
	a.config = &tls.Config{
		NextProtos: []string{"h2", "http/1.1"},
		// The tunnel names the host even when the browser sends no server name, as for an address.
		GetCertificate: func(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
			return a.certificate(hello.Conn.(*tunnel).to.host)
		},
		// Small first records help on a lossy link, and only cost system calls on loopback.
		DynamicRecordSizingDisabled: true,
	}
	return a, nil
}

// SPKI returns the key's fingerprint as Chromium's --ignore-certificate-errors-spki-list takes it.
func (a *Authority) SPKI() string { return a.spki }

// certificate names one host only, so that a browser never sends another host's requests down the same connection.
func (a *Authority) certificate(host string) (*tls.Certificate, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if cached := a.byHost[host]; cached != nil {
		return cached, nil
	}
	const day = 24 * time.Hour
	template := &x509.Certificate{
		Subject:     pkix.Name{CommonName: "jr gate"},
		NotBefore:   time.Now().Add(-day),
		NotAfter:    time.Now().Add(180 * day),
		KeyUsage:    x509.KeyUsageDigitalSignature,
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
	}
	if ip := net.ParseIP(host); ip != nil {
		template.IPAddresses = []net.IP{ip}
	} else {
		template.DNSNames = []string{host}
	}
	der, err := x509.CreateCertificate(rand.Reader, template, template, a.key.Public(), a.key)
	if err != nil {
		return nil, err
	}
	if len(a.byHost) >= maxCertificates {
		clear(a.byHost)
	}
	a.byHost[host] = &tls.Certificate{Certificate: [][]byte{der}, PrivateKey: a.key}
	return a.byHost[host], nil
}
