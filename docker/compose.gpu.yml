# Added to docker-compose.yml, runs the service on one NVIDIA GPU.
# The host needs the NVIDIA Container Toolkit and a driver for CUDA 13.
services:
  paraphrase:
    build:
      args:
        EXTRAS: cuda
    image: paraphrase:cuda
    environment:
      PARAPHRASE_DEVICE: cuda
      NVIDIA_DRIVER_CAPABILITIES: compute,utility
    deploy:
      resources:
        reservations:
          devices:
            - driver: nvidia
              count: 1
              capabilities: [gpu]
