package options

import (
	"bytes"
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"strconv"
	"strings"

	whatwg "github.com/nlnwa/whatwg-url/url"

	"github.com/jr-runner/jr/internal/lazy"
)

// An Endpoint is a host as the gate spells it, with a port, or with 0 for every port.
type Endpoint struct {
	Host string
	Port int
}

func (c *Checked) readCACert() error {
	if c.CACert == "" {
		return nil
	}
	pem, err := readText("--cacert", c.CACert)
	if err != nil {
		return err
	}
	if c.RootCAs = x509.NewCertPool(); !c.RootCAs.AppendCertsFromPEM(pem) {
		return fmt.Errorf("%s holds no certificate in PEM format", c.CACert)
	}
	return nil
}

// splitClientCert gives the certificate's file for the key too, if no other is named.
func splitClientCert(value string) (host, certificate, key string) {
	host, files, _ := strings.Cut(value, "=")
	certificate, key, _ = strings.Cut(files, ",")
	return host, certificate, cmp.Or(key, certificate)
}

func absoluteClientCerts(values []string) (full []string) {
	for _, value := range values {
		host, certificate, key := splitClientCert(value)
		full = append(full, host+"="+absolute(certificate)+","+absolute(key))
	}
	return full
}

func (c *Checked) readClientCerts() error {
	c.Certificates = map[Endpoint]*tls.Certificate{}
	for _, value := range c.ClientCerts {
		host, certificate, key := splitClientCert(value)
		to, ok := parseEndpoint(host)
		if !ok || certificate == "" {
			return fmt.Errorf("--client-cert %q is not HOST=FILE or HOST=FILE,KEYFILE; name one host, as in shop.test=me.pem", value)
		}
		if c.Certificates[to] != nil {
			return fmt.Errorf("--client-cert names %s twice; keep one", host)
		}
		pair, err := readKeyPair(certificate, key)
		if err != nil {
			return fmt.Errorf("--client-cert for %s: %w", host, err)
		}
		c.Certificates[to] = &pair
	}
	return nil
}

var hostAndPort = lazy.Regexp(`^(\[[^\]]+\]|[^:/\\?#@*]+)(?::([1-9]\d*))?$`)

func parseEndpoint(text string) (Endpoint, bool) {
	parts := hostAndPort().FindStringSubmatch(text)
	u, err := whatwg.Parse("https://" + text)
	if parts == nil || err != nil {
		return Endpoint{}, false
	}
	port, _ := strconv.Atoi(parts[2])
	return Endpoint{strings.TrimSuffix(strings.Trim(u.Hostname(), "[]"), "."), port}, true
}

func readKeyPair(certificateFile, keyFile string) (tls.Certificate, error) {
	certificate, err := readText("--client-cert", certificateFile)
	if err != nil {
		return tls.Certificate{}, err
	}
	key, err := readText("--client-cert", keyFile)
	switch {
	case err != nil:
	case !bytes.Contains(certificate, []byte("BEGIN CERTIFICATE")):
		err = fmt.Errorf("%s holds no certificate in PEM format; convert a .p12 or .pfx file with: openssl pkcs12 -nodes -in FILE", certificateFile)
	case !bytes.Contains(key, []byte("PRIVATE KEY")):
		err = fmt.Errorf("%s holds no key in PEM format; name the key's file after a comma", keyFile)
	case bytes.Contains(key, []byte("ENCRYPTED PRIVATE KEY")) || bytes.Contains(key, []byte("4,ENCRYPTED")):
		err = errors.New("the key has a passphrase; remove it with: openssl pkey -in " + keyFile)
	default:
		return tls.X509KeyPair(certificate, key)
	}
	return tls.Certificate{}, err
}
