#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "launch/generator_options.h"

namespace kgtrain {

struct ServeLimits {
  std::int64_t body_bytes = 256 << 10;
  std::int64_t inputs = 64;          // Of a request.
  std::int64_t queued_inputs = 512;  // That wait for the model.
  std::int64_t beams = 16;           // These two are for what a request asks.
  std::int64_t tokens = 512;
  double answer_seconds = 120;  // From the end of a request to its texts.
  double client_seconds = 10;   // To send a request, and again to take its answer.
};

struct ServeOptions {
  GeneratorOptions generator;  // Its search is that of a request that sets none.
  std::string address = "127.0.0.1";
  int port = 8000;
  std::filesystem::path token_file;
  ServeLimits limits;
};

void serve_command(Group& world, const ServeOptions& options);

}  // namespace kgtrain
