package journeyfmt

import (
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/jr-runner/jr/internal/lazy"
)

// Millis is a length of time in milliseconds, as journeys write it.
type Millis int

// Duration converts m.
func (m Millis) Duration() time.Duration { return time.Duration(m) * time.Millisecond }

var (
	// These leave out what strconv would also take: NaN, Inf, hexadecimal and underscores.
	decimalPattern = lazy.Regexp(`^[+-]?(\d+\.?\d*|\.\d+)$`)
	sizePattern    = lazy.Regexp(`^(\d{1,12}(?:\.\d+)?)(b|kb|mb|)$`)
	sizeUnits      = map[string]float64{"": 1, "b": 1, "kb": 1 << 10, "mb": 1 << 20}
)

var numberStart = lazy.Regexp(`^[+-]?\.?\d`)

// startsLikeNumber tells a number, even a mistyped one, from a selector or a keyword.
func startsLikeNumber(text string) bool { return numberStart().MatchString(text) }

func (p *parser) integer(t token, what string, low, high int) int {
	n, err := strconv.Atoi(p.literalIn(t, numberText))
	if err != nil || n < low || n > high {
		p.fail(t, "%s must be a whole number from %d to %d, not %s", what, low, high, quoted(t.text))
	}
	return n
}

// millis reads a time of at least low: milliseconds, or a number with the unit ms, s or m.
func (p *parser) millis(t token, what string, low Millis) Millis {
	text := p.literal(t)
	number := strings.TrimRight(text, "ms")
	unit, known := map[string]float64{"": 1, "ms": 1, "s": 1000, "m": 60_000}[text[len(number):]]
	n, err := strconv.ParseFloat(number, 64)
	// 1.1 times 1000 is not quite 1100.
	ms := math.Round(n * unit)
	if !known || err != nil || !decimalPattern().MatchString(number) || math.Abs(ms-n*unit) > 1e-6 || ms < float64(low) || ms > float64(MaxWait) {
		p.fail(t, "%s must be a whole number of milliseconds from %d to %d, or a time such as 500ms, 15s or 2m, not %s", what, low, MaxWait, quoted(t.text))
		return 0
	}
	return Millis(ms)
}

func (p *parser) decimal(t token, what string, low, high float64) float64 {
	text := p.literal(t)
	n, err := strconv.ParseFloat(text, 64)
	if err != nil || !decimalPattern().MatchString(text) || n < low || n > high {
		p.fail(t, "%s must be a number from %s to %s, not %s", what, formatDecimal(low), formatDecimal(high), quoted(t.text))
	}
	return n
}

func formatDecimal(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }

// size reads a number of bytes. A kb is 1,024 of them.
func (p *parser) size(t token) int64 {
	if m := sizePattern().FindStringSubmatch(strings.ToLower(p.literal(t))); m != nil {
		if n, err := strconv.ParseFloat(m[1], 64); err == nil {
			return int64(n * sizeUnits[m[2]])
		}
	}
	p.fail(t, "%s is not a size; write one such as 500, 32kb or 1.5mb", quoted(t.text))
	return 0
}
