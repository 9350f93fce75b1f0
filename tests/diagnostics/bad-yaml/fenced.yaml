```yaml
season: summer
```
