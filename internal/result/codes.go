package result

// Failure codes other than those of the policy's refusals.
const (
	CodeStepFailed         = "STEP_FAILED"
	CodeTimeout            = "TIMEOUT"
	CodeExpectFailed       = "EXPECT_FAILED"
	CodeNavigationFailed   = "NAVIGATION_FAILED"
	CodeUnsupported        = "UNSUPPORTED"
	CodeBrowserCrashed     = "BROWSER_CRASHED"
	CodeBrowserUnavailable = "BROWSER_UNAVAILABLE"
	CodeInterrupted        = "INTERRUPTED"
	CodeBaselineMissing    = "BASELINE_MISSING"
	CodeTranscriptMissing  = "TRANSCRIPT_MISSING"
	CodeTranscriptDiffers  = "TRANSCRIPT_DIFFERS"
)
