# From the repository's root: docker build -f signaling/deploy/Dockerfile -t rooftop-signal .
FROM golang:1.26 AS build
WORKDIR /src
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -ldflags=-s -o /out/rooftop-signal ./cmd/rooftop-signal && mkdir /out/data

FROM scratch
# The roots are for ACME and for Redis over TLS.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/rooftop-signal /rooftop-signal
COPY --from=build --chown=65532:65532 /out/data /data
USER 65532:65532
ENV ROOFTOP_DATA_DIR=/data
VOLUME /data
EXPOSE 8080/tcp 3478/udp
ENTRYPOINT ["/rooftop-signal"]
