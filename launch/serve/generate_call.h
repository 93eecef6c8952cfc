#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "inference/generator.h"
#include "launch/serve/serve_command.h"

namespace kgtrain {

// The body of a POST to /generate.
struct GenerateCall {
  std::vector<ConceptSet> sets;  // It has these, or else the graphs.
  std::vector<GraphEntry> graphs;
  GenerationRequest request;
  std::string settings;  // Calls with equal ones can share a batch.

  std::int64_t size() const { return std::ssize(sets) + std::ssize(graphs); }
};

// More inputs than a request may have.
class TooManyInputs : public InputError {
  using InputError::InputError;
};

// Any fault is an InputError. It reads only what never changes in the generator, so any thread may call it.
GenerateCall read_generate_call(std::string_view body, const Generator& generator,
                                const GenerationRequest& defaults, const ServeLimits& limits);

}  // namespace kgtrain
