# Messages summed into a graph with hubs.
import torch

messages = torch.rand(500000, 64)
nodes = (torch.rand(500000, dtype=torch.float64) ** 6 * 80000).long()
out = torch.zeros(80000, 64)
out.index_add_(0, nodes, messages)
