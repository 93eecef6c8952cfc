#include "models/t5/t5.h"

#include <fmt/format.h>

#include <cmath>

#include "kernels/ops/activation.h"
#include "kernels/ops/residual.h"
#include "kernels/optim/table_rows.h"
#include "models/sublayers.h"

namespace kgtrain {
namespace {

NormLayer add_norm(Block& block, const std::string& name, const Architecture& model) {
  return {.scale = block.add({name + ".weight", {model.width}, Initial::constant(model.initial_scale)}),
          .epsilon = model.norm_epsilon};
}

Projection projection(const std::string& name, std::int64_t outputs, std::int64_t inputs, double scale) {
  return {name, outputs, inputs, Initial::normal(scale / std::sqrt(inputs))};
}

AttentionSpec attention_spec(const std::string& name, const Architecture& model) {
  const std::int64_t inner = model.encoder.inner_width;
  const std::int64_t head_width = inner / model.encoder.heads;
  const double scale = model.initial_scale;
  // T5 does not scale its scores: the queries start smaller instead.
  return {.query = projection(name + ".q", inner, model.width, scale / std::sqrt(head_width)),
          .key = projection(name + ".k", inner, model.width, scale),
          .value = projection(name + ".v", inner, model.width, scale),
          .output = projection(name + ".o", model.width, inner, scale),
          .heads = model.encoder.heads,
          .dropout = model.attention_dropout};
}

FeedForward add_feed_forward(Block& block, const std::string& name, const Architecture& model) {
  const std::int64_t inner = model.encoder.feed_forward_width;
  const auto input = [&](const char* part) {
    return projection(name + part, inner, model.width, model.initial_scale);
  };
  return {block, model.gated ? std::vector{input(".wi_0"), input(".wi_1")} : std::vector{input(".wi")},
          projection(name + ".wo", model.width, inner, model.initial_scale), model.activation,
          model.activation_dropout};
}

// The norm before a sublayer and the dropout after it.
struct NormAndDropout {
  NormLayer norm;
  Dropout dropout;

  NormAndDropout(Block& block, const std::string& name, const Architecture& model)
      : norm(add_norm(block, name + ".layer_norm", model)), dropout(name, model.dropout) {}
};

class EncoderLayer {
 public:
  EncoderLayer(Block& own, const Architecture& model)
      : block(own),
        attention_(own, attention_spec(own.name() + ".layer.0.SelfAttention", model)),
        feed_forward_(add_feed_forward(own, own.name() + ".layer.1.DenseReluDense", model)),
        first_(own, own.name() + ".layer.0", model),
        second_(own, own.name() + ".layer.1", model) {}

  Tensor operator()(const Tensor& x, const Packing& rows, const Tensor& bias) const {
    Residual stream = normalise(x, first_.norm);
    stream = add_and_normalise(stream.sum, attention_.in_encoder(stream.normed, rows, bias),
                               first_.dropout.on(rows), second_.norm);
    return add_branch(stream.sum, feed_forward_(stream.normed, rows), second_.dropout.on(rows));
  }

  Block& block;

 private:
  SelfAttention attention_;
  FeedForward feed_forward_;
  NormAndDropout first_, second_;
};

class DecoderLayer {
 public:
  DecoderLayer(Block& own, const Architecture& model)
      : block(own),
        attention_(own, attention_spec(own.name() + ".layer.0.SelfAttention", model)),
        cross_attention_(own, attention_spec(own.name() + ".layer.1.EncDecAttention", model)),
        feed_forward_(add_feed_forward(own, own.name() + ".layer.2.DenseReluDense", model)),
        first_(own, own.name() + ".layer.0", model),
        second_(own, own.name() + ".layer.1", model),
        third_(own, own.name() + ".layer.2", model) {}

  Tensor operator()(const Tensor& y, const Tensor& encoded, const DecoderView& view,
                    const Tensor& bias) const {
    const Packing& rows = view.target.rows;
    Residual stream = normalise(y, first_.norm);
    stream = add_and_normalise(stream.sum, attention_.in_decoder(stream.normed, view, bias),
                               first_.dropout.on(rows), second_.norm);
    const Tensor read = cross_attention_(stream.normed, view, view.source, [&] { return encoded; });
    stream = add_and_normalise(stream.sum, read, second_.dropout.on(rows), third_.norm);
    return add_branch(stream.sum, feed_forward_(stream.normed, rows), third_.dropout.on(rows));
  }

  Block& block;

 private:
  SelfAttention attention_;
  CrossAttention cross_attention_;
  FeedForward feed_forward_;
  NormAndDropout first_, second_, third_;
};

// Near distances have a bucket each; further ones share buckets of logarithmic width.
std::int64_t bucket_of(std::int64_t key_less_query, bool both_ways, const Architecture& model) {
  const std::int64_t buckets = both_ways ? model.buckets / 2 : model.buckets;
  const std::int64_t side = both_ways && key_less_query > 0 ? buckets : 0;
  const std::int64_t distance =
      both_ways ? std::abs(key_less_query) : std::max<std::int64_t>(0, -key_less_query);
  const std::int64_t exact = buckets / 2;
  if (distance < exact) return side + distance;
  // In fp32, as in Transformers: at the buckets' edges the rounding decides.
  const float share = std::log(static_cast<float>(distance) / exact) /
                      static_cast<float>(std::log(static_cast<double>(model.bucket_distance) / exact));
  return side + std::min(buckets - 1, exact + static_cast<std::int64_t>(share * (buckets - exact)));
}

template <class Layer>
class Stack {
 public:
  Stack(Blocks& blocks, const std::string& name, const StackShape& shape, const Architecture& model,
        double output_scale)
      : model_(model),
        both_ways_(std::is_same_v<Layer, EncoderLayer>),
        output_scale_(output_scale),
        input_dropout_(name + ".input", model.dropout),
        output_dropout_(name + ".output", model.dropout),
        bias_block_(add_block(blocks, name + ".position_bias")),
        bias_(bias_block_.add({name + ".block.0.layer.0.SelfAttention.relative_attention_bias.weight",
                               {model.buckets, shape.heads},
                               Initial::normal(model.initial_scale / std::sqrt(model.width))})) {
    for (std::int64_t i = 0; i < shape.layers(); ++i) {
      layers_.emplace_back(add_block(blocks, fmt::format("{}.block.{}", name, i)), model);
    }
    norm_block_ = &add_block(blocks, name + ".final_layer_norm");
    norm_ = add_norm(*norm_block_, norm_block_->name(), model);
  }

  // run_layer(layer, x, bias) computes one layer.
  template <class RunLayer>
  Tensor run(Pass& pass, const Tensor& embedded, const Packing& rows, std::int64_t longest,
             const RunLayer& run_layer) {
    const Tensor bias = pass.visit(bias_block_, [this, longest] { return bias_by_distance(longest - 1); });
    Tensor x = pass.compute([&] { return drop(embedded, input_dropout_.on(rows)); });
    for (const Layer& layer : layers_)
      x = pass.visit(layer.block, [=, &layer] { return run_layer(layer, x, bias); });
    return pass.visit(*norm_block_, [this, x, rows] {
      const Tensor output = drop(normalise(x, norm_).normed, output_dropout_.on(rows));
      return output_scale_ == 1 ? output : output.mul(output_scale_);
    });
  }

 private:
  Tensor bias_by_distance(std::int64_t reach) const {
    std::vector<std::int64_t> buckets;
    for (std::int64_t distance = -reach; distance <= reach; ++distance)
      buckets.push_back(bucket_of(distance, both_ways_, model_));
    const Tensor table = bias_.variable();
    return gather_rows(table, to_tensor(buckets, table.device())).t().contiguous();
  }

  const Architecture& model_;
  bool both_ways_;
  double output_scale_;
  Dropout input_dropout_;
  Dropout output_dropout_;
  Block& bias_block_;
  Weight bias_;
  std::deque<Layer> layers_;
  Block* norm_block_;
  NormLayer norm_;
};

class T5 final : public Seq2Seq {
 public:
  explicit T5(const Architecture& model)
      : Seq2Seq(model),
        encoder_(blocks(), "encoder", model.encoder, architecture(), 1),
        decoder_(blocks(), "decoder", model.decoder, architecture(), model.output_scale) {
    add_output();
  }

 private:
  Tensor run_encoder(Pass& pass, const Tensor& embedded, const Batch& batch) override {
    const Packing& rows = batch.source.rows;
    return encoder_.run(pass, embedded, rows, rows.longest(),
                        [&rows](const EncoderLayer& layer, const Tensor& x, const Tensor& bias) {
                          return layer(x, rows, bias);
                        });
  }

  Tensor run_decoder(Pass& pass, const Tensor& embedded, const Batch& /*batch*/, const Tensor& encoded,
                     const DecoderView& view) override {
    return decoder_.run(pass, embedded, view.target.rows, view.history.longest(),
                        [encoded, &view](const DecoderLayer& layer, const Tensor& y, const Tensor& bias) {
                          return layer(y, encoded, view, bias);
                        });
  }

  Stack<EncoderLayer> encoder_;
  Stack<DecoderLayer> decoder_;
};

}  // namespace

std::unique_ptr<Seq2Seq> make_t5(const Architecture& architecture) {
  return std::make_unique<T5>(architecture);
}

}  // namespace kgtrain
