package policy

import (
	"fmt"

	whatwg "github.com/nlnwa/whatwg-url/url"
)

func usesTLS(url string) bool {
	u, err := whatwg.Parse(url)
	return err == nil && (u.Scheme() == "https" || u.Scheme() == "wss")
}

// needsTLS reports whether a variable's value has been given over HTTPS, under any name. The caller holds the lock.
func (s *Secrets) needsTLS(name string) bool {
	for _, own := range s.secrets {
		for _, twin := range s.secrets {
			if own.name == name && twin.value == own.value && s.overTLS[twin.name] {
				return true
			}
		}
	}
	return s.overTLS[name]
}

// refusePlainText suggests no flag, since none lifts the rule.
func refusePlainText(rule, name, verb, host string) Decision {
	return refuseSecret(rule, fmt.Sprintf("$env:%s was given over HTTPS and %s %s without it", name, verb, host), "")
}
