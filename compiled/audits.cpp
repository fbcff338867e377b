// The audit of a whole table.

#include "explore/present/audit.ipp"
#include "explore/view/audit.ipp"
