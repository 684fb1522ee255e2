"""The rules of `word_order.lark` extend those of other families, and have their builders."""
