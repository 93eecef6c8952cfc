#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>

#include "models/architecture.h"

namespace kgtrain {

class ConfigJson;
class Seq2Seq;

// All that differs between kinds of model. Each is defined in its folder, in family.cpp, and listed in
// families.cpp. No other code asks which family a model is of.
struct ModelFamily {
  const char* model_type = nullptr;  // As in config.json.

  // Fills in the shapes, apart from the vocabulary's, and makes the same changes to `config`.
  void (*read_config)(ConfigJson& config, const ArchitectureChanges& changes, Architecture& model) = nullptr;
  // Null for a family that is an encoder alone.
  std::unique_ptr<Seq2Seq> (*make_seq2seq)(const Architecture& model) = nullptr;

  const char* embedding = "shared";  // The module that holds it.

  // The parameter that a published tensor fills; empty if the tensor is rightly unused.
  std::optional<std::string> (*parameter_name)(std::string published, const Architecture& model) = nullptr;
  // Whether a published file may have tensors that the model lacks, such as another task's head.
  bool allows_surplus_tensors = false;
  // A [1, vocabulary] bias that Transformers has and we do not: imports require zeros, and exports write
  // them.
  const char* zero_output_bias = nullptr;

  // For an export.
  const char* transformers_class = nullptr;
  const char* tensor_prefix = "";
  std::int64_t default_pad_token = 0;

  // Another `model_type` that the same code runs, and which needs no entry in families.cpp.
  const ModelFamily* variant = nullptr;
};

std::span<const ModelFamily* const> model_families();

}  // namespace kgtrain
