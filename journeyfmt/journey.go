package journeyfmt

// Journey is a parsed file.
type Journey struct {
	// Source is the name that the file was parsed under.
	Source   string
	Metadata Metadata
	// Allow holds the patterns of all allow lines, in order, without repeats.
	Allow  []string
	Blocks []*Block
	// Steps holds every step, those inside blocks too. Directives and allow, feature, finally and end lines are not steps.
	Steps []Step
	// Setup is the file that Metadata.Setup names. It is nil until [Load] has read it.
	Setup *Journey
}

// Checkpoints counts the steps that record output.
func (j *Journey) Checkpoints() int {
	n := 0
	for _, s := range j.Steps {
		if s.IsCheckpoint() {
			n++
		}
	}
	return n
}

// Block is a `feature COND…` … `end` section, whose steps run only if all its conditions hold.
type Block struct {
	Line       int         `json:"line"`
	EndLine    int         `json:"endLine"`
	Conditions []Condition `json:"conditions"`
}

// String returns the block's feature line in normalised form.
func (b *Block) String() string {
	args := []string{"feature"}
	for _, c := range b.Conditions {
		args = append(args, c.String())
	}
	return join(args)
}

// Step is one command of a journey.
type Step struct {
	// Line counts from 1. It is 0 for a step from [ParseArgs].
	Line int
	// Args are the line's arguments with their quoting removed, the command's name first.
	Args    []string
	Command Command
	// Block is the feature block that holds the step, or nil.
	Block *Block
	// Finally marks a step of the finally block, which runs however the steps before it ended.
	Finally bool
	// As is the variable that takes the step's output, or "".
	As string
	// Uses are the places in Args where a variable may stand. Command has them as written until [Variables.Resolve].
	Uses []Use
	// From is nil for a step of the journey's own file. Otherwise Line counts in From's file.
	From *Inclusion
}

// JourneyFileLine returns the line of the journey's own file that holds the step, or includes it.
func (s Step) JourneyFileLine() int {
	line := s.Line
	for in := s.From; in != nil; in = in.From {
		line = in.Line
	}
	return line
}

// References lists the $env: variables that the step names.
func (s Step) References() (names []string) {
	if include, ok := s.Command.(Include); ok {
		for _, argument := range include.Arguments {
			if argument.Value.IsReference() {
				names = append(names, argument.Value.Env)
			}
		}
	}
	// No literal begins as a reference does.
	for _, arg := range s.Args {
		if looksLikeReference(arg) {
			names = append(names, arg[len(referencePrefix):])
		}
	}
	return names
}

// String returns the step in normalised form. Control characters in its arguments are kept as they are.
func (s Step) String() string { return join(s.Args) }

// IsCheckpoint reports whether the step records output, which one with --as does not.
func (s Step) IsCheckpoint() bool {
	_, ok := s.Command.(interface{ checkpoint() })
	return ok && s.As == ""
}

// Command is what a step does. Its dynamic type is one of this package's command structs, never a pointer to one.
type Command interface {
	// kind is the command's "type" in JSON.
	kind() string
}
