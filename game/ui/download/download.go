// Package download hands a file to the player, to keep or to send on.
package download

// Save puts a file among the player's downloads without replacing any, and says where it went.
func Save(name string, data []byte) (string, error) { return save(name, data) }
