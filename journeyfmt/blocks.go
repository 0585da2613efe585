package journeyfmt

import "slices"

// openBlock is a feature or finally block whose end has not come yet.
type openBlock struct {
	*Block
	keyword token
}

// openFeature returns the feature block that the line stands in, or nil.
func (f *fileParser) openFeature() *Block {
	for _, b := range slices.Backward(f.open) {
		if b.keyword.text == "feature" {
			return b.Block
		}
	}
	return nil
}

func (f *fileParser) parseFinally(tokens []token) {
	f.headerEnded = true
	p := newParser(tokens)
	p.begin("finally", "")
	switch feature := f.openFeature(); {
	case f.isSteps:
		p.fail(tokens[0], "a file of steps has no finally block; put that in the journey, and include the steps there")
	case f.finallyLine > 0:
		p.fail(tokens[0], "a journey has one finally block; move these steps into the one at line %d", f.finallyLine)
	case feature != nil:
		p.fail(tokens[0], `finally cannot stand inside a feature block; close the one from line %d with "end" first`, feature.Line)
	default:
		f.finallyLine = f.number
	}
	p.finish()
	f.report(p.problem)
	f.open = append(f.open, openBlock{&Block{Line: f.number}, tokens[0]})
}

func (f *fileParser) refuseAfterFinally(p *parser) {
	if f.finallyLine > 0 && len(f.open) == 0 {
		p.fail(p.tokens[0], "nothing can follow the finally block; move this above line %d", f.finallyLine)
	}
}

func (f *fileParser) parseFeature(tokens []token) {
	f.headerEnded = true
	p := newParser(tokens)
	p.begin("feature", "COND…")
	f.refuseAfterFinally(p)
	if outer := f.openFeature(); outer != nil {
		p.fail(tokens[0], `feature blocks do not nest; close the one from line %d with "end" first`, outer.Line)
	}
	block := &Block{Line: f.number, Conditions: p.conditions()}
	f.report(p.problem)
	f.open = append(f.open, openBlock{block, tokens[0]})
	f.journey.Blocks = append(f.journey.Blocks, block)
}

func (f *fileParser) parseEnd(tokens []token) {
	p := newParser(tokens)
	p.begin("end", "")
	if last := len(f.open) - 1; last < 0 {
		p.fail(tokens[0], `this "end" closes no feature block; remove it, or add the feature line`)
	} else {
		f.open[last].EndLine = f.number
		f.open = f.open[:last]
	}
	p.finish()
	f.report(p.problem)
}
