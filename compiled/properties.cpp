// Questions about a whole model.

#include "explore/properties/verify.ipp"
