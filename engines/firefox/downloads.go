package firefox

import (
	_ "embed"
	"strings"
)

//go:embed downloads.js
var downloadsModule string

var refuseDownloadsEarly = strings.Replace(downloadsModule, "export function", "function", 1)
