package guard

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/jr-runner/jr/internal/options"
)

func TestHeadersGoOnlyToHostsThatAStepOpenedS5(t *testing.T) {
	r := newRig(t, options.Options{Allow: []string{"cdn.test"}, Headers: []string{"Team: tea", "token: old"}})
	check(t, r.SetHeaders(map[string]string{"TOKEN": "new"}))
	_, err := r.Open(r.url("shop.test", "/"))
	check(t, err)
	equal(t, "opened", r.get(r.url("shop.test", "/echo"), nil).Get("Echo"), "tea new")
	equal(t, "only allowed", r.get(r.url("cdn.test", "/echo"), nil).Get("Echo"), "")
	_, err = r.Open(r.url("evil.test", "/"))
	equal(t, "off the list", ruleOf(err), "H3")
}

func TestASecretKeepsItsHostAfterACrashS6S7(t *testing.T) {
	o := options.Options{Allow: []string{"cdn.test"}, Secrets: readSecret}
	earlier, r := newRig(t, o), newRig(t, o)
	equal(t, "masks before any secret", r.SecretMatcher() != nil, false)
	_, err := earlier.ReadSecret("KEY")
	check(t, err)
	check(t, earlier.TypeSecret("KEY", "http://shop.test"))

	r.Inherit(earlier.Guard)
	equal(t, "masks", r.SecretMatcher()("a "+secret), true)
	equal(t, "typed elsewhere", ruleOf(r.TypeSecret("KEY", "http://cdn.test")), "S6")
	r.get(r.url("cdn.test", "/?"+secret), asFetch)
	equal(t, "sent elsewhere", fmt.Sprint(r.outcome(), " ", r.received.Load()), "Fetch S7 x1, fails S7 0")
	r.get(r.url("shop.test", "/?"+secret), asFetch)
	equal(t, "control", r.received.Load(), 1)
}

func TestOnlyTheFilesSecretsAreReadS6(t *testing.T) {
	o := withResources(t)
	o.Secrets = func(name string) (string, error) {
		t.Errorf("%s was read", name)
		return secret, nil
	}
	_, err := newRig(t, o).ReadSecret("KEY")
	equal(t, "rule", ruleOf(err), "S6")
}

func TestOnlyALocalPageLeadsToAFileF1(t *testing.T) {
	r := newRig(t, options.Options{BaseURL: writeFile(t, "index.html", "")})
	local, err := r.Open("index.html")
	check(t, err)
	link := r.Files().Display(local)
	_, err = r.FollowFileLink("http://shop.test/", link)
	equal(t, "from the network", ruleOf(err), "F1")
	url, err := r.FollowFileLink(local, link)
	check(t, err)
	equal(t, "control", url, local)
}

func TestStepsKeepToTheirFoldersF2F4(t *testing.T) {
	r := newRig(t, options.Options{})
	outside := writeFile(t, "outside.txt", "")
	dir := filepath.Join(filepath.Dir(outside), "inner")
	content := func() ([]byte, error) { return []byte("saved"), nil }
	equal(t, "save with no folder", ruleOf(r.Save("", "a.txt", content)), "F4")
	equal(t, "save outside", ruleOf(r.Save(dir, "../outside.txt", content)), "F4")
	left, err := os.ReadFile(outside)
	check(t, err)
	equal(t, "the file outside", string(left), "")
	check(t, r.Save(dir, "a.txt", content))

	_, err = r.UploadPaths("", []string{"a.txt"})
	equal(t, "upload with no folder", ruleOf(err), "F2")
	_, err = r.UploadPaths(dir, []string{"a.txt", "../outside.txt"})
	equal(t, "upload from outside", ruleOf(err), "F2")
	_, err = r.UploadPaths(dir, []string{"a.txt"})
	check(t, err)
}

func TestHostsReachedLeavesOutWhatWasRefused(t *testing.T) {
	r := newRig(t, options.Options{Allow: []string{"cdn.test"}})
	for _, host := range []string{"shop.test", "evil.test", "shop.test."} {
		r.get(r.url(host, "/"), nil)
	}
	hosts, last := r.HostsReached(0)
	equal(t, "hosts", fmt.Sprint(hosts), "[shop.test]")
	r.get(r.url("cdn.test", "/"), nil)
	hosts, _ = r.HostsReached(last)
	equal(t, "hosts since", fmt.Sprint(hosts), "[cdn.test]")
}
