package wire

// Envelope carries a packet between two peers that cannot reach each other, by way of a third.
type Envelope struct {
	// Delivered is false on the way to the forwarder, when Peer is the receiver, and true
	// on the way from it, when Peer is the sender.
	Delivered bool
	Peer      ID
	// Tag is made with a key that only the two ends know, so a forwarder cannot speak for either.
	Tag    [12]byte
	Packet []byte
}

const envelopeSize = 1 + 1 + 36 + 12 + 2

// IsEnvelope tells an envelope from a [Packet].
func IsEnvelope(data []byte) bool { return len(data) > 0 && Parts(data[0])&forwarded != 0 }

// Append encodes the envelope after buf.
func (e *Envelope) Append(buf []byte) []byte {
	c := coder{data: buf}
	e.code(&c)
	return c.data
}

// Decode replaces the envelope. Its Packet points into data.
func (e *Envelope) Decode(data []byte) error {
	c := coder{data: data, reading: true}
	e.code(&c)
	return c.finish()
}

func (e *Envelope) code(c *coder) {
	mark := forwarded
	if number(c, &mark, uint64(forwarded)); mark != forwarded {
		c.fail(ErrRange)
	}
	c.flag(&e.Delivered)
	c.id(&e.Peer)
	c.array(e.Tag[:])
	c.bytes(&e.Packet, MaxPlain)
}
