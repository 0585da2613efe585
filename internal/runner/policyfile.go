package runner

import (
	"cmp"
	"fmt"
	"os"
)

// ChoosePolicyFile returns the file that an option names, or else JR_POLICY's. The two may not differ.
func ChoosePolicyFile(option, named string) (string, error) {
	fixed := os.Getenv("JR_POLICY")
	if fixed == "" || named == "" {
		return cmp.Or(fixed, named), nil
	}
	first, err := os.Stat(fixed)
	second, secondErr := os.Stat(named)
	if err != nil || secondErr != nil || !os.SameFile(first, second) {
		return "", fmt.Errorf("JR_POLICY sets the policy to %s, and %s cannot replace it", fixed, option)
	}
	return fixed, nil
}
