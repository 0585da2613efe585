// Package rule names the ids of the rules in docs/safety.md that decisions cite.
package rule

// Hosts.
const (
	AllowList   = "H1"
	Navigation  = "H3"
	Subresource = "H4"
	URLForm     = "H5"
	Address     = "H6"
	NoGuard     = "H7"
)

// Writes.
const (
	ReadOnly     = "W1"
	Writable     = "W2"
	WebSocket    = "W4"
	ConfirmWrite = "W5"
)

// Files.
const (
	FileRoot  = "F1"
	Upload    = "F2"
	Download  = "F3"
	Artifacts = "F4"
	State     = "F7"
)

// Mock is the permission to answer in a server's place.
const Mock = "M1"

// Secrets.
const (
	SecretRead      = "S1"
	LiteralPassword = "S3"
	SecretHost      = "S6"
	SecretLeak      = "S7"
)

// The audit trail, the long-running host and the policy file.
const (
	Audit            = "O6"
	DaemonNavigation = "D3"
	DaemonURL        = "D4"
	Resources        = "P2"
)
