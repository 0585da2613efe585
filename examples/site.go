// Package examples holds the shop that the example journeys run against.
package examples

import (
	"embed"
	"io/fs"
)

//go:embed site
var files embed.FS

// Site is the shop's pages.
var Site, _ = fs.Sub(files, "site")
