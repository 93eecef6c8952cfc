#pragma once

#include <dnnl.hpp>

namespace kgtrain::cpu {

inline const dnnl::engine& host_engine() {
  static const dnnl::engine engine(dnnl::engine::kind::cpu, 0);
  return engine;
}

}  // namespace kgtrain::cpu
