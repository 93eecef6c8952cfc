#pragma once

#include <span>
#include <vector>

#include "kernels/packing.h"
#include "models/bart/concept_batch.h"
#include "models/example.h"

namespace kgtrain {

// Sequences packed one after another, on the compute device.
struct Sequences {
  Packing rows;
  Tensor ids;        // [tokens]
  Tensor positions;  // [tokens], from 0 in each sequence.
};

struct Batch {
  Sequences source;
  Sequences target;  // What the decoder reads: its start token, then the labels but the last.
  Tensor labels;     // [target tokens]
  ConceptBatch concepts;

  bool empty() const { return source.rows.examples() == 0; }
};

// `keys` has one for each example, or none to turn dropout off. The concepts are left out.
Batch make_batch(std::span<const Example> examples, std::int64_t decoder_start_token,
                 const std::vector<RandomKey>& keys, at::Device device);

}  // namespace kgtrain
