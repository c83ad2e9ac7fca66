package engine

import "errors"

func newRealWorld(*run) (world, error) { return nil, errors.ErrUnsupported }
