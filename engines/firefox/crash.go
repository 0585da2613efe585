package firefox

import (
	"context"
	"errors"
)

// failOnCrash ends the connection when a page's process dies. Firefox would show a notice in the tab and say nothing.
// It also ends it if the system context goes, since the scripts that run there go with it.
func failOnCrash(ctx context.Context, system systemContext) {
	_, err := system.run(ctx, invocation("crash.js"))
	if err == nil {
		err = errors.New("the page's process ended")
	}
	system.client.Fail(err)
}
