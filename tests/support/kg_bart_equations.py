"""KG-BART as docs/methods.md writes it: one example, one concept, one head and one pair at a time."""

import torch
from torch.nn import functional


class Equations:
    def __init__(self, weights, config, graph, entities, relations):
        self.weights, self.config, self.graph = weights, config, graph
        self.entities, self.relations = entities, relations

    def linear(self, name, x):
        return functional.linear(x, self.weights[f"{name}.weight"], self.weights.get(f"{name}.bias"))

    def norm(self, name, x):
        return functional.layer_norm(
            x, x.shape[-1:], self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
        )

    def attention(self, name, queries, memory, heads, causal=False):
        def split(part, x):
            return self.linear(f"{name}.{part}_proj", x).unflatten(1, (heads, -1)).transpose(0, 1)

        mixed = functional.scaled_dot_product_attention(
            split("q", queries), split("k", memory), split("v", memory), is_causal=causal
        )
        return self.linear(f"{name}.out_proj", mixed.transpose(0, 1).flatten(1))

    def feed_forward(self, layer, x):
        return self.linear(f"{layer}.fc2", functional.gelu(self.linear(f"{layer}.fc1", x)))

    def graph_attention(self, name, target, sources, edges):
        scorers = self.weights[f"{name}.score"]
        results = []
        for head, scorer in enumerate(scorers):

            def own(part, x, head=head):
                return self.linear(f"{name}.{part}", x).chunk(len(scorers))[head]

            pairs = [
                torch.cat([own("query", target), own("key", source), own("edge", edge)])
                for source, edge in zip(sources, edges, strict=True)
            ]
            shares = torch.stack([functional.leaky_relu(scorer @ pair, 0.01) for pair in pairs]).softmax(0)
            results.append(
                functional.elu(sum(a * own("value", b) for a, b in zip(shares, sources, strict=True)))
            )
        return torch.cat(results)

    def over_set(self, name, nodes, concepts):
        vectors = [self.entities[word["entity"]] for word in concepts]
        return [
            self.graph_attention(name, node, nodes, [vector - other for other in vectors])
            for node, vector in zip(nodes, vectors, strict=True)
        ]

    def graph_encoder(self, name, x, concepts):
        first, second = self.weights[f"{name}.taps"]
        nodes = []
        for word in concepts:
            tokens = list(x[word["begin"] : word["begin"] + word["length"]])
            if len(tokens) == 1:
                tokens.append(torch.zeros_like(tokens[0]))
            windows = [first * a + second * b for a, b in zip(tokens, tokens[1:], strict=False)]
            entity = self.linear(f"{name}.entity", self.entities[word["entity"]])
            nodes.append(torch.cat([torch.stack(windows).max(0).values, entity]))
        spread = [torch.zeros_like(row) for row in x]
        for word, node in zip(concepts, self.over_set(f"{name}.set", nodes, concepts), strict=True):
            repeated = node[:, None, None].expand(-1, 1, max(1, word["length"] - 1))
            rows = functional.conv_transpose1d(repeated, torch.stack([first, second]).view(1, 1, 2))[:, 0].T
            spread[word["begin"] : word["begin"] + word["length"]] = rows[: word["length"]]
        spread = torch.stack(spread)
        return self.linear(f"{name}.graft", spread) if self.graph["graft"] else spread

    def graph_decoder(self, name, y, from_text, example):
        nodes = []
        for word in example["concepts"]:
            node = self.entities[word["entity"]]
            if example["with_neighbours"]:
                slots = [(word["entity"], -1), *word["neighbours"]]
                sources = [self.entities[entity] for entity, _ in slots]
                edges = [self.relations[relation] for _, relation in slots]
                node = self.graph_attention(f"{name}.neighbours", node, sources, edges)
            nodes.append(node)
        refined = torch.stack(self.over_set(f"{name}.set", nodes, example["concepts"]))
        from_graph = self.attention(f"{name}.attn", y, refined, self.config.decoder_attention_heads)
        return self.linear(f"{name}.mix", torch.cat([from_graph, from_text], 1))

    def embed(self, stack, ids):
        positions = self.weights[f"{stack}.embed_positions.weight"][2 : 2 + len(ids)]
        return self.norm(f"{stack}.layernorm_embedding", self.weights["shared.weight"][ids] + positions)

    def encode(self, example):
        x = self.embed("encoder", example["source"])
        for index in range(self.config.encoder_layers):
            layer = f"encoder.layers.{index}"
            with_graph = self.graph["encoder"] and index >= self.config.encoder_layers // 2
            if self.graph["graft"] or not with_graph:
                attended = self.attention(f"{layer}.self_attn", x, x, self.config.encoder_attention_heads)
                x = self.norm(f"{layer}.self_attn_layer_norm", x + attended)
            added = self.graph_encoder(f"{layer}.graph", x, example["concepts"]) if with_graph else 0
            x = self.norm(f"{layer}.final_layer_norm", x + self.feed_forward(layer, x + added))
        return x

    def logits(self, example):
        encoded = self.encode(example)
        heads = self.config.decoder_attention_heads
        y = self.embed("decoder", [self.config.decoder_start_token_id, *example["target"][:-1]])
        for index in range(self.config.decoder_layers):
            layer = f"decoder.layers.{index}"
            attended = self.attention(f"{layer}.self_attn", y, y, heads, causal=True)
            y = self.norm(f"{layer}.self_attn_layer_norm", y + attended)
            read = self.attention(f"{layer}.encoder_attn", y, encoded, heads)
            if self.graph["decoder"] and index >= self.config.decoder_layers // 2:
                read = self.graph_decoder(f"{layer}.graph", y, read, example)
            y = self.norm(f"{layer}.encoder_attn_layer_norm", y + read)
            y = self.norm(f"{layer}.final_layer_norm", y + self.feed_forward(layer, y))
        return y @ self.weights["shared.weight"].T
