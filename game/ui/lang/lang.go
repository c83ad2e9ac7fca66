// Package lang holds the client's words in English and Simplified Chinese.
// A phrase is known by its English text.
package lang

import (
	"fmt"
	"strings"
)

// Language is a language tag, as the settings file spells it.
type Language string

// The languages.
const (
	// System follows the operating system or the browser.
	System  Language = "system"
	English Language = "en"
	Chinese Language = "zh"
)

// Resolve turns System into the language that it stands for.
func (l Language) Resolve() Language {
	if l != System {
		return l
	}
	return Best(preferred()...)
}

// Best is the first of some locales, such as "zh_CN.UTF-8" or "en-GB", that the client speaks, or else English.
func Best(locales ...string) Language {
	for _, locale := range locales {
		if l, ok := Parse(locale); ok {
			return l
		}
	}
	return English
}

// Parse finds the language of one locale.
func Parse(locale string) (Language, bool) {
	locale = strings.ToLower(locale)
	if end := strings.IndexAny(locale, "-_.@"); end >= 0 {
		locale = locale[:end]
	}
	l := Language(locale)
	return l, l == English || l == Chinese
}

// T translates a phrase, and fills in args as [fmt.Sprintf] does.
// A phrase that is not known stays in English.
func (l Language) T(phrase string, args ...any) string {
	if translated, ok := chinese[phrase]; ok && l == Chinese {
		phrase = translated
	}
	if len(args) == 0 {
		return phrase
	}
	return fmt.Sprintf(phrase, args...)
}
