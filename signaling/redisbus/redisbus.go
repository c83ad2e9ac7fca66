// Package redisbus lets instances of the signaling server share rooms through Redis or Valkey. It uses
// publish and subscribe only, and stores no key.
package redisbus

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/rooftop/rooftop/signaling"
	"github.com/rooftop/rooftop/signaling/server"
)

// silence is how long a subscription may be quiet before it counts as broken.
const silence = 3 * time.Second

// Bus is a [server.Bus].
type Bus struct {
	client *redis.Client
	prefix string
}

// New makes a bus for a URL such as redis://:password@host:6379/0. It connects when it is first used.
func New(address string) (*Bus, error) {
	options, err := redis.ParseURL(address)
	if _, ok := errors.AsType[*url.Error](err); ok {
		err = errors.New("it cannot be parsed") // The parser's own words can quote the password.
	}
	if err != nil {
		return nil, fmt.Errorf("want a URL such as redis://host:6379: %w", err)
	}
	// A repeated publish would double a signal, and the server repairs what is lost by itself.
	options.MaxRetries, options.DialerRetries = -1, 1
	options.DialTimeout, options.ContextTimeoutEnabled = silence, true
	// Channels ignore the database number, but an operator expects it to keep deployments apart.
	return &Bus{client: redis.NewClient(options), prefix: fmt.Sprintf("rooftop:%d:%d:", signaling.Protocol, options.DB)}, nil
}

// Publish sends posts in one round trip.
func (b *Bus) Publish(ctx context.Context, posts []server.Post) error {
	pipe := b.client.Pipeline()
	for _, p := range posts {
		pipe.Publish(ctx, b.prefix+p.Topic, p.Data)
	}
	_, err := pipe.Exec(ctx)
	return err
}

// Subscribe receives until ctx ends or the connection fails.
func (b *Bus) Subscribe(ctx context.Context, topics []string, ready func(), receive func([]byte)) error {
	subscription := b.client.Subscribe(ctx)
	defer subscription.Close()
	defer context.AfterFunc(ctx, func() { subscription.Close() })()
	channels := make([]string, len(topics))
	for i, topic := range topics {
		channels[i] = b.prefix + topic
	}
	if err := subscription.Subscribe(ctx, channels...); err != nil {
		return err
	}
	for {
		reply, err := subscription.ReceiveTimeout(ctx, silence)
		if err != nil {
			return err
		}
		switch reply := reply.(type) {
		case *redis.Subscription:
			if reply.Count == len(channels) {
				ready()
			}
		case *redis.Message:
			receive([]byte(reply.Payload))
		}
	}
}

// Close closes the connections.
func (b *Bus) Close() error { return b.client.Close() }
