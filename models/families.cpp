#include <array>

#include "models/bart/bart.h"
#include "models/family.h"
#include "models/llama/llama.h"
#include "models/roberta/roberta.h"
#include "models/t5/t5.h"

namespace kgtrain {

std::span<const ModelFamily* const> model_families() {
  static constexpr std::array kFamilies{&kBartFamily, &kT5Family, &kLlamaFamily, &kRobertaFamily};
  return kFamilies;
}

}  // namespace kgtrain
