#pragma once

#include "explore/regions/prepared_model.hpp"

// The engines are compiled once for all tests and examples, in engines.cpp.
namespace explore::detail {
extern template std::shared_ptr<const ModelGeometry<double>> make_geometry(const Network<double>&,
                                                                           Rescoring<double>);
extern template std::shared_ptr<const ModelGeometry<double>> make_geometry(const TreeEnsemble<double>&,
                                                                           Rescoring<double>);
}  // namespace explore::detail
