<!-- A closed ballot's total against what it needed. -->
<script lang="ts">
  import { label } from '../label';
  import { signed } from '../words';

  interface Props {
    total: number;
    needed: number;
    maximum: number;
    colour: string | undefined;
  }
  let { total, needed, maximum, colour }: Props = $props();

  const along = (value: number) => 50 + (50 * value) / maximum;
</script>

<div
  role="img"
  aria-label={label('verdict.tally', { total: signed(total), needed: signed(needed), maximum })}
>
  <div class="above" style:left="{along(needed)}%">{label('verdict.needed', { needed: signed(needed) })}</div>
  <div class="track">
    <div
      class="total"
      style:left="{along(Math.min(total, 0))}%"
      style:right="{100 - along(Math.max(total, 0))}%"
      style:background={colour}
    ></div>
    <div class="needed" style:left="{along(needed)}%"></div>
  </div>
  <div class="scale aside"><span>{signed(-maximum)}</span><span>0</span><span>{signed(maximum)}</span></div>
</div>

<style>
  .above {
    position: relative;
    width: max-content;
    padding-right: 0.5rem;
    translate: -100%;
    color: var(--soft);
    font-size: var(--small);
  }

  .track {
    position: relative;
    height: 0.5rem;
    margin: 0.2rem 0 0.3rem;
    border-radius: 0.25rem;
    background: var(--line);
    forced-color-adjust: none;
  }

  .total {
    position: absolute;
    inset-block: 0;
    min-width: 2px;
    border-radius: 0.25rem;
    background: var(--paper);
  }

  .needed {
    position: absolute;
    inset-block: -1.25rem -0.2rem;
    border-left: 1.5px solid var(--paper);
  }

  .scale {
    display: flex;
    justify-content: space-between;
  }
</style>
