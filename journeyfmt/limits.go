package journeyfmt

import "time"

const (
	// MaxSize is the largest journey, and the largest command given to [ParseArgs], in bytes.
	MaxSize = 1 << 20
	// MaxErrors is the number of problems after which [Parse] stops reading, and says so.
	MaxErrors = 100
	// MaxAllowPatterns is the number of different patterns that a journey's allow lines may hold.
	MaxAllowPatterns = 256
	// MaxWait is the longest `wait MS` and `expect --timeout MS`: one hour.
	MaxWait Millis = 3_600_000
	// MaxRegexpSize is the longest regular expression, in bytes.
	MaxRegexpSize = 4096
	// RegexpTimeout ends a match that backtracks without end.
	RegexpTimeout = time.Second
)

const (
	maxViewport = 16_384
	maxScale    = 10
	// maxInteger bounds counts, indexes and distances, so that they fit the int32 of a browser's APIs.
	maxInteger = 1_000_000_000
)
