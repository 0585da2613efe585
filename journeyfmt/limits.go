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
	// MaxVariables is the number of variables that a journey may have, and of arguments that an include may.
	MaxVariables = 256
	// MaxValueSize is the longest value of a variable, and the longest argument that holds one, in bytes.
	MaxValueSize = 64 << 10
	// MaxIncludeDepth is how deep includes may nest.
	MaxIncludeDepth = 16
	// MaxIncludedSize is how many bytes a journey may include. A file counts each time, and as 1 KiB at least.
	MaxIncludedSize = 4 << 20
	// MaxMasks is the number of @mask directives that a journey may have.
	MaxMasks = 32
	// MaxRegexpSize is the longest regular expression, in bytes.
	MaxRegexpSize = 4096
	// RegexpTimeout ends a match that backtracks without end.
	RegexpTimeout = time.Second
)

const (
	maxViewport = 16_384
	maxScale    = 10
	// maxParts bounds the pieces that a value is joined from.
	maxParts = 1024
	// maxInteger bounds counts, indexes and distances, so that they fit the int32 of a browser's APIs.
	maxInteger = 1_000_000_000
)
