package lang

import "golang.org/x/sys/windows"

func preferred() []string {
	// Without an answer the list is empty, which means English.
	locales, _ := windows.GetUserPreferredUILanguages(windows.MUI_LANGUAGE_NAME)
	return locales
}
